package distinctly.core;

import distinctly.core.likelihood.CellCounts;
import distinctly.core.registers.Registers;
import distinctly.core.registers.Tokens;
import java.util.Arrays;
import java.util.Objects;

/**
 * The default sketch: HyperLogLog's generalisation with wider registers, which needs about 40% less
 * memory for the same error. Create one with {@link Sketch#create()}.
 *
 * <p>It starts <i>sparse</i>, as a set of 32-bit tokens that count almost exactly. It turns
 * <i>dense</i>, for good, once it has more distinct tokens than three quarters of its number of
 * registers. The contents of both forms, and which one is used, depend only on the set of ids.
 */
public final class ExaLogLog implements Sketch {
  private static final double ERROR_CONSTANT = 0.3444;
  private static final double BIAS_CONSTANT = 0.0911936;
  private static final int[] NO_TOKENS = {};
  private static final int BLOCK = 1024;
  private static final int STRIDE = 16;

  /** With fewer settled levels, skipping hashes saves less than its branch costs. */
  private static final int MIN_SETTLED_LEVELS = 4;

  /** One hash in a thousand has this many leading zeros. Such hashes set the pace of settling. */
  private static final byte RARE_LEVEL = 10;

  static {
    // Load the class now. A sketch starts sparse, and the JIT never inlines a call that it first
    // compiled while the class was missing.
    Registers.flag(0);
  }

  // The fields fit a 32-byte object, since a program may hold millions of tiny sketches.
  private final Hasher hasher;
  private byte precision;
  private boolean dense;

  /**
   * The registers, if dense. Otherwise the tokens: a hash table, or a sorted list if no slot is
   * free. A sketch read from bytes keeps the list, since it may only be merged into another.
   */
  private int[] slots = NO_TOKENS;

  private int tokenCount;

  /** A hash with fewer leading zeros than this cannot change the sketch. Updated now and then. */
  private byte settledLevels;

  /** How many registers, from the first on, are known to allow the next rise of settledLevels. */
  private int settledRegisters;

  /** {@link #RARE_LEVEL} if dense and otherwise 0, so that one test finds both unusual cases. */
  private byte usualLevels;

  /** Creates an empty sketch. */
  ExaLogLog(int precision, Hasher hasher) {
    this.precision = (byte) checkPrecision(precision);
    this.hasher = Objects.requireNonNull(hasher, "hasher");
  }

  /** Returns a sparse sketch that owns these sorted, distinct tokens, at most the limit. */
  static ExaLogLog ofTokens(int[] tokens, int precision, Hasher hasher) {
    var sketch = new ExaLogLog(precision, hasher);
    sketch.slots = tokens;
    sketch.tokenCount = tokens.length;
    return sketch;
  }

  /** Returns a dense sketch that owns these registers. */
  static ExaLogLog ofRegisters(int[] registers, Hasher hasher) {
    var sketch = new ExaLogLog(Registers.precision(registers), hasher);
    sketch.start(registers, true);
    return sketch;
  }

  static int checkPrecision(int precision) {
    if (precision < MIN_PRECISION || precision > MAX_PRECISION) {
      throw new IllegalArgumentException(
          "the precision must be from %s to %s, not %s"
              .formatted(MIN_PRECISION, MAX_PRECISION, precision));
    }
    return precision;
  }

  static double standardErrorAt(int precision) {
    return ERROR_CONSTANT / Math.sqrt(1 << precision);
  }

  @Override
  public boolean addHash(long hash) {
    int level = Long.numberOfLeadingZeros(hash);
    if (level < settledLevels) {
      return false;
    }
    if (level >= usualLevels) {
      if (!dense) {
        return addToken(Tokens.of(hash));
      }
      settle();
      level = Registers.level(hash, slots.length);
    }
    return Registers.insert(slots, hash, level);
  }

  /** Goes on through the registers, up to one that a hash of the next level could still change. */
  private void settle() {
    int goal = Math.max(MIN_SETTLED_LEVELS, settledLevels + 1);
    while (Registers.settledLevels(slots[settledRegisters]) >= goal) {
      settledRegisters = (settledRegisters + 1) & (slots.length - 1);
      if (settledRegisters == 0) {
        settledLevels = (byte) goal;
        return;
      }
    }
  }

  /** Hashes a block at a time, in a loop simple enough to become SIMD instructions. */
  @Override
  public void addAll(long[] ids, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, ids.length);
    long[] block = new long[Math.min(length, BLOCK)];
    for (int left = length; left > 0; left -= block.length) {
      int count = Math.min(left, block.length);
      System.arraycopy(ids, offset + length - left, block, 0, count);
      hashInPlace(hasher, block, count);
      addHashes(block, 0, count);
    }
  }

  private static void hashInPlace(Hasher hasher, long[] ids, int count) {
    for (int i = 0; i < count; i++) {
      ids[i] = hasher.hash(ids[i]);
    }
  }

  @Override
  public void addHashes(long[] hashes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, hashes.length);
    int end = offset + length;
    for (int next = dense ? offset : addWhileSparse(hashes, offset, end); next < end; ) {
      int count = Math.min(BLOCK, end - next);
      Registers.insertAll(slots, hashes, next, next + count, settledLevels);
      settle();
      next += count;
    }
  }

  /** Adds a range of hashes until the sketch turns dense, and returns where it stopped. */
  private int addWhileSparse(long[] hashes, int from, int to) {
    boolean reserved = isEmpty() && to - from > slots.length;
    if (reserved) {
      resizeFor(Math.min(to - from, Tokens.limit(precision)));
    }
    int next = from;
    while (next < to && !dense) {
      addToken(Tokens.of(hashes[next++]));
    }
    if (reserved && !dense && tokenCount < slots.length / 4) {
      resizeFor(tokenCount); // most were repeats
    }
    return next;
  }

  private boolean addToken(int token) {
    if (tokenCount == slots.length) {
      resizeFor(tokenCount + 1);
    }
    if (!Tokens.insert(slots, token)) {
      return false;
    }
    if (++tokenCount > Tokens.capacity(slots.length)) {
      resizeFor(tokenCount);
    }
    return true;
  }

  /** Resizes the table to hold {@code count} tokens at most three quarters full, or turns dense. */
  private void resizeFor(int count) {
    if (tokenCount > Tokens.limit(precision)) {
      becomeDense(precision);
    } else {
      slots = Tokens.table(slots, Math.min(Tokens.lengthFor(count), 1 << precision));
    }
  }

  private void becomeDense(int newPrecision) {
    int[] registers = new int[1 << newPrecision];
    addTo(registers);
    precision = (byte) newPrecision;
    start(registers, true);
  }

  /** Adds this sketch to registers, whose precision may exceed its own only if it is sparse. */
  void addTo(int[] registers) {
    if (dense) {
      Registers.merge(registers, slots);
      return;
    }
    for (int token : tokenList()) {
      Registers.insert(registers, Tokens.hash(token));
    }
  }

  @Override
  public ExaLogLog merge(Sketch other) {
    if (!(other instanceof ExaLogLog that)) {
      throw IncompatibleSketchException.ofKinds(this, other);
    }
    Fingerprint.requireSame(hasher, that.hasher);
    lowerPrecisionTo(Math.min(precision, that.precision));
    if (that.dense && !dense) {
      becomeDense(precision);
    }
    if (dense) {
      that.addTo(slots);
    } else {
      addTokens(that.tokenList());
    }
    return this;
  }

  void addTokens(int[] tokens) {
    int most = tokenCount + tokens.length;
    if (tokens.length > 0
        && most > Tokens.capacity(slots.length)
        && slots.length < 1 << precision) {
      // A sketch much larger than the other is probably the union of a series, so leave it room.
      resizeFor(most + 3 * Math.max(0, tokenCount - 2 * tokens.length));
    }
    if (most <= Tokens.limit(precision)) {
      for (int token : tokens) {
        addToken(token);
      }
      return;
    }
    // Tokens in another table's order would fill ours from one end, and could overfill that end
    // long before the sketch turns dense. Strides spread them evenly.
    for (int first = 0; first < STRIDE; first++) {
      for (int i = first; i < tokens.length; i += STRIDE) {
        addHash(Tokens.hash(tokens[i]));
      }
    }
  }

  private void lowerPrecisionTo(int target) {
    if (target == precision) {
      return;
    }
    if (dense || tokenCount > Tokens.limit(target)) {
      becomeDense(target);
    } else {
      precision = (byte) target;
      resizeFor(tokenCount);
    }
  }

  @Override
  public ExaLogLog reduce(int precision) {
    if (precision > this.precision) {
      throw new IllegalArgumentException(
          "cannot reduce a sketch of precision " + this.precision + " to " + precision);
    }
    return new ExaLogLog(precision, hasher).merge(this);
  }

  @Override
  public HyperLogLog toHyperLogLog() {
    return HyperLogLog.projectionOf(this);
  }

  @Override
  public ExaLogLog copy() {
    var copy = new ExaLogLog(precision, hasher);
    copy.start(slots.clone(), dense);
    copy.tokenCount = tokenCount;
    copy.settledLevels = settledLevels;
    copy.settledRegisters = settledRegisters;
    return copy;
  }

  @Override
  public void clear() {
    start(NO_TOKENS, false);
  }

  private void start(int[] newSlots, boolean areRegisters) {
    slots = newSlots;
    dense = areRegisters;
    tokenCount = 0;
    settledLevels = 0;
    settledRegisters = 0;
    usualLevels = dense ? RARE_LEVEL : 0;
  }

  @Override
  public boolean isEmpty() {
    return !dense && tokenCount == 0;
  }

  @Override
  public Estimate estimate(double confidence) {
    boolean few = !dense && tokenCount < Tokens.limit(precision);
    if (few && confidence > 0 && Tokens.mostHidden(tokenCount) < (1 - confidence) / 2) {
      // The fit would find a collision too unlikely to widen the interval: up to 1,831 ids at 95%.
      return tokenCount == 0 ? Estimate.ZERO : new Estimate(tokenCount, tokenCount, tokenCount);
    }
    CellCounts cells = cells();
    double bias = dense ? 1 + BIAS_CONSTANT / slots.length : 1;
    Estimate estimate = Estimate.of(cells, bias, 1, confidence);
    if (tokenCount < Tokens.limit(precision)) {
      return estimate;
    }
    // Near the limit, a count of one more than the limit can fall above the interval in two ways:
    // the sketch is dense, or it is still sparse because two ids share a token. Halving the risk of
    // the second keeps their sum within the confidence level.
    double upper = Estimate.of(cells, 1, 1, (1 + confidence) / 2).upper();
    return new Estimate(estimate.value(), estimate.lower(), upper);
  }

  CellCounts cells() {
    return dense ? Registers.cells(slots) : Tokens.cells(slots);
  }

  /** Returns this sketch at the highest precision that it can have: any, if it is sparse. */
  ExaLogLog finest() {
    if (dense) {
      return this;
    }
    ExaLogLog finest = copy();
    finest.precision = MAX_PRECISION;
    return finest;
  }

  boolean isDense() {
    return dense;
  }

  /** Returns a sparse sketch's tokens in unsigned order. The caller must not change them. */
  int[] tokens() {
    int[] tokens = tokenList();
    if (tokens != slots) {
      Tokens.sort(tokens);
    }
    return tokens;
  }

  private int[] tokenList() {
    return tokenCount == slots.length ? slots : Tokens.packed(slots, tokenCount);
  }

  /** Returns the registers, worked out if the sketch is sparse. The caller must not change them. */
  int[] registers() {
    if (dense) {
      return slots;
    }
    int[] registers = new int[1 << precision];
    addTo(registers);
    return registers;
  }

  @Override
  public int precision() {
    return precision;
  }

  @Override
  public double standardError() {
    return standardErrorAt(precision);
  }

  @Override
  public Hasher hasher() {
    return hasher;
  }

  @Override
  public int sizeInBytes() {
    return 32 + 16 + Long.BYTES * ((slots.length + 1) / 2);
  }

  @Override
  public byte[] toBytes() {
    return ExaLogLogFormat.writeCoded(this);
  }

  @Override
  public byte[] toRawBytes() {
    return ExaLogLogFormat.writeRaw(this);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ExaLogLog that
        && precision == that.precision
        && dense == that.dense
        && Fingerprint.same(hasher, that.hasher)
        && Arrays.equals(contents(), that.contents());
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(contents()) + precision;
  }

  /** Returns the registers if dense, otherwise the tokens. The caller must not change them. */
  int[] contents() {
    return dense ? slots : tokens();
  }

  @Override
  public String toString() {
    return "ExaLogLog[precision=%s, hasher=%s, estimate=%s]"
        .formatted(precision, hasher, Math.round(estimate().value()));
  }
}
