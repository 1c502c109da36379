package distinctly.store;

import distinctly.core.Estimate;
import distinctly.core.Share;
import java.time.LocalDate;

/**
 * The distinct ids of one key in one window.
 *
 * @param date the window's last day
 * @param window its length in days
 * @param daysWithData on how many of those days keys of this kind have data, and lack no events
 * @param share what part these ids are of everybody, or of the coarser key asked for, on those days
 */
public record Count(
    Key key, LocalDate date, int window, int daysWithData, Estimate ids, Share share) {}
