package distinctly.server.http;

import java.time.Duration;

/**
 * What clients may take.
 *
 * @param bodyBytes the most in one request's body
 * @param heldBytes the most in all bodies that are not done with, and again in all unsent replies
 * @param head the time for a request's line and headers, from their first byte or the connection
 * @param transfer the time for sending a body, and for taking a reply
 * @param answer the time for working a reply out
 * @param idle the time between a reply and the connection's next request
 */
public record HttpLimits(
    int connections,
    int bodyBytes,
    int heldBytes,
    Duration head,
    Duration transfer,
    Duration answer,
    Duration idle) {
  /** The most bytes in a request's line, and in all its headers. */
  static final int HEAD_BYTES = 16 << 10;
}
