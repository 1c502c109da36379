package distinctly.server.http;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * What clients may take.
 *
 * @param bodyBytes the most in one request's body
 * @param heldBytes the most in all bodies that are not done with, and again in all unsent replies
 * @param head the time for a request's line and headers, and for a new connection's first byte
 * @param transfer the time for sending a body, and for taking a reply
 * @param answer the time for working a reply out
 * @param idle the time between a reply and the connection's next request
 * @param nanos tells the time, as {@link System#nanoTime} does
 */
public record HttpLimits(
    int connections,
    int bodyBytes,
    int heldBytes,
    Duration head,
    Duration transfer,
    Duration answer,
    Duration idle,
    LongSupplier nanos) {}
