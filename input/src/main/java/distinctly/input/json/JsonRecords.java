package distinctly.input.json;

import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.stream.LiveStream;
import distinctly.input.stream.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns records that are in an array, back to back or spread over lines into JSON Lines. It only
 * follows brackets and strings, and leaves the checking of each record to the parser.
 */
final class JsonRecords extends InputStream {
  /** A line of just this byte stands for a wrapping object that lacks the array of records. */
  static final byte NO_ARRAY = 0;

  private static final int KEY_BYTES = 1 << 10;

  /** Stands for an array among the keys, none of which can hold a bare quote. */
  private static final String ARRAY = "\"";

  private final InputStream in;
  private final List<String> path;
  private final @Nullable LiveStream live;

  private final byte[] text;
  private int at;
  private int end;
  private boolean inString;
  private boolean escaped;

  /** How many brackets of the current record are open. */
  private int depth;

  /** The current key of each open object around the records. */
  private final List<String> keys = new ArrayList<>();

  private final byte[] key = new byte[KEY_BYTES];
  private int keyLength;
  private boolean inArray;
  private boolean sawPath;

  /** Whether something that is no record has been reported, and nothing has come since. */
  private boolean inJunk;

  private boolean needsBreak;

  /** Takes the keys that lead to the array of records, if objects are wrapped around it. */
  JsonRecords(Text json, List<String> path, @Nullable LiveStream live) {
    this.in = json.stream();
    this.text = new byte[json.bufferSize() + Words.SLACK];
    this.path = path;
    this.live = live;
  }

  @Override
  public int read() {
    throw new UnsupportedOperationException("text is read in ranges");
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int to = offset;
    while (to < offset + length) {
      if (needsBreak) {
        needsBreak = false;
        bytes[to++] = '\n';
      } else if (at == end) {
        // What a live stream has sent is passed on without waiting for more.
        if (to > offset || !refill()) {
          return to > offset ? to - offset : -1;
        }
      } else if (depth > 0) {
        int start = at;
        followRecord(Math.min(end, at + (offset + length - to)));
        System.arraycopy(text, start, bytes, to, at - start);
        to += at - start;
      } else {
        int given = between(text[at++]);
        if (given >= 0) {
          bytes[to++] = (byte) given;
          needsBreak = depth == 0;
        }
      }
    }
    return to - offset;
  }

  private boolean refill() throws IOException {
    int count = in.read(text, 0, text.length - Words.SLACK);
    if (count < 0
        && (inArray || depth > 0 || !keys.isEmpty())
        && (live == null || !live.wasStopped())) {
      throw new IOException("the JSON ends before its last bracket is closed; is it truncated?");
    }
    at = 0;
    end = Math.max(0, count);
    text[end] = '"'; // Ends any search for the end of a string.
    return count >= 0;
  }

  /** Moves to the end of the current record, or to {@code limit}, and blanks its line breaks. */
  private void followRecord(int limit) {
    byte[] bytes = text;
    int next = inString ? followString(at, limit) : at;
    int open = depth;
    while (next < limit) {
      byte b = bytes[next++];
      if (b == '"') {
        next = followString(next, limit);
      } else if ((b | 0x20) == '{') {
        open++;
      } else if ((b | 0x20) == '}' && --open == 0) {
        needsBreak = true;
        break;
      } else if ((b & 0xFF) < ' ') {
        bytes[next - 1] = ' ';
      }
    }
    at = next;
    depth = open;
  }

  /** Returns the end of the string that goes on at {@code from}, or else {@code limit}. */
  private int followString(int from, int limit) {
    int next = escaped ? from + 1 : from;
    while (next < limit && (next = Words.quoteOrEscape(text, next)) < limit) {
      byte b = text[next++];
      if (b == '"') {
        inString = escaped = false;
        return next;
      }
      next += b == '\\' ? 1 : 0;
      if (next > limit) {
        inString = escaped = true;
        return limit;
      }
    }
    inString = true;
    escaped = false;
    return limit;
  }

  /** Follows a byte outside the records, and returns the byte that starts a line for it, or -1. */
  private int between(byte b) throws IOException {
    if (inString) {
      inString = escaped || b != '"';
      escaped = !escaped && b == '\\';
      if (inString && keyLength < KEY_BYTES) {
        key[keyLength++] = b;
      }
      return -1;
    } else if (b == '"') {
      inString = true;
      keyLength = 0;
    }
    if (!inArray && !path.isEmpty()) {
      return inWrapper(b);
    } else if (b == (inArray ? ']' : '[')) {
      inArray = !inArray;
    } else if (b == '{' || b == '[') {
      inJunk = false;
      depth = 1;
      return b;
    } else if (b == ',' || Words.isLineEnd(b)) {
      inJunk = false;
    } else if (b > ' ' && !inJunk) { // Bytes above 127 may be the mark of a file joined to this.
      inJunk = true;
      return '?';
    }
    return -1;
  }

  private int inWrapper(byte b) throws IOException {
    if (b == '[' && isAtPath()) {
      inArray = true;
    } else if (b == '[' || b == '{') {
      if (keys.size() == Limits.JSON_DEPTH) {
        throw new IOException(Limits.TOO_DEEP);
      }
      keys.add(b == '[' ? ARRAY : "");
    } else if (b == ':' && !keys.isEmpty()) {
      keys.set(keys.size() - 1, Values.decode(key, 0, keyLength));
      sawPath |= isAtPath();
    } else if ((b == ']' || b == '}') && !keys.isEmpty()) {
      keys.remove(keys.size() - 1);
      if (b == '}' && keys.size() == outerArrays()) {
        boolean lacksArray = !sawPath;
        sawPath = false;
        return lacksArray ? NO_ARRAY : -1;
      }
    }
    return -1;
  }

  private boolean isAtPath() {
    return keys.subList(outerArrays(), keys.size()).equals(path);
  }

  /** The wrappers may themselves be in an array, as {@code jq --slurp} leaves them. */
  private int outerArrays() {
    return !keys.isEmpty() && keys.get(0).equals(ARRAY) ? 1 : 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
