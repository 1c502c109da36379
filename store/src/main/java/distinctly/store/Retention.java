package distinctly.store;

import distinctly.core.Estimate;
import distinctly.core.Share;
import java.time.LocalDate;

/**
 * How many of one day's ids were seen again on a later day.
 *
 * @param after how many days later
 * @param seen the ids of the first day
 * @param returned those of them that were also seen on the later day
 * @param share returned as a part of seen
 */
public record Retention(LocalDate date, int after, Estimate seen, Estimate returned, Share share) {}
