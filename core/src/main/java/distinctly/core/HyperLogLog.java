package distinctly.core;

import distinctly.core.likelihood.CellCounts;
import distinctly.core.registers.Pairs;
import distinctly.core.registers.Ranks;
import distinctly.core.registers.Registers;
import distinctly.core.registers.Tokens;
import java.util.Arrays;
import java.util.Objects;

/**
 * The classic sketch (Flajolet et al., 2007) over 64-bit hashes: each of 2<sup>precision</sup>
 * registers keeps the largest rank it has seen, for a standard error of 1.04 / sqrt(registers).
 * {@link Sketch#create()} is smaller at equal error; this is the sketch that other systems use.
 *
 * <p>It holds (index, rank) pairs while they take less memory, and then a byte per register.
 * Estimates, bytes and equality depend only on the registers' values, not on which form holds them.
 */
public final class HyperLogLog implements Sketch {
  /** The lowest precision of {@link #create(int)}. */
  public static final int MIN_PRECISION = 4;

  /** The precision that Redis uses too: a standard error of 0.81% in at most 16 KiB. */
  public static final int DEFAULT_PRECISION = 14;

  /** The highest precision of {@link #create(int)}. */
  public static final int MAX_PRECISION = 18;

  private static final double ERROR_CONSTANT = 1.04;
  private static final byte[] NO_REGISTERS = {};

  /** The shortest table of pairs. It is never written to: the first pair replaces it. */
  private static final int[] NO_PAIRS = {0, 0};

  private final Hasher hasher;
  private final RegisterRule rule;
  private int precision;

  /** Empty while the sketch is sparse. */
  private byte[] registers = NO_REGISTERS;

  private int[] pairs = NO_PAIRS;
  private int pairCount;

  /** Allows the wider range of {@link ExaLogLog}'s precisions, for {@link #projectionOf}. */
  HyperLogLog(int precision, Hasher hasher, RegisterRule rule) {
    this.precision = ExaLogLog.checkPrecision(precision);
    this.hasher = Objects.requireNonNull(hasher, "hasher");
    this.rule = Objects.requireNonNull(rule, "rule");
  }

  /**
   * Returns an empty sketch that grows to 2<sup>precision</sup> bytes.
   *
   * @throws IllegalArgumentException unless the precision is from 4 to 18
   */
  public static HyperLogLog create(int precision) {
    return create(precision, Hasher.standard());
  }

  /** Returns an empty sketch with a hasher of your choice, such as {@link Hasher#keyed}. */
  public static HyperLogLog create(int precision, Hasher hasher) {
    if (precision < MIN_PRECISION || precision > MAX_PRECISION) {
      throw new IllegalArgumentException(
          "the precision of a HyperLogLog must be from %s to %s, not %s"
              .formatted(MIN_PRECISION, MAX_PRECISION, precision));
    }
    return new HyperLogLog(precision, hasher, NativeRule.INSTANCE);
  }

  /** Returns empty registers for another system's sketch, at a precision from 2 to 24. */
  public static HyperLogLog create(int precision, Hasher hasher, RegisterRule rule) {
    return new HyperLogLog(precision, hasher, rule);
  }

  /**
   * Returns a sketch with a copy of another system's registers.
   *
   * @throws SketchFormatException if a register holds a rank that the rule cannot give
   */
  public static HyperLogLog ofRegisters(byte[] registers, Hasher hasher, RegisterRule rule) {
    if (Integer.bitCount(registers.length) != 1) {
      throw new IllegalArgumentException(registers.length + " registers are not a power of two");
    }
    var sketch = new HyperLogLog(Integer.numberOfTrailingZeros(registers.length), hasher, rule);
    int maxRank = rule.maxRank(sketch.precision);
    int used = 0;
    for (int i = 0; i < registers.length; i++) {
      // A merge keeps the maximum, so one impossible rank would spoil every later union.
      int rank = Byte.toUnsignedInt(registers[i]);
      if (rank > maxRank) {
        throw new SketchFormatException(
            "register %s holds %s; the most possible is %s".formatted(i, rank, maxRank));
      }
      used += -rank >>> 31;
    }
    if (used > Pairs.limit(sketch.precision)) {
      sketch.registers = registers.clone();
    } else {
      sketch.reserve(used);
      sketch.addDense(registers);
    }
    return sketch;
  }

  /** Returns the relative standard error at a precision: 0.01 means 1%. */
  public static double standardErrorAt(int precision) {
    return ERROR_CONSTANT / Math.sqrt(1 << precision);
  }

  /** Returns the sketch that the ids of an {@link ExaLogLog} would have built. */
  static HyperLogLog projectionOf(ExaLogLog source) {
    var sketch = new HyperLogLog(source.precision(), source.hasher(), NativeRule.INSTANCE);
    int[] contents = source.contents();
    for (int i = 0; i < contents.length; i++) {
      if (source.isDense()) {
        sketch.raise(i, (Registers.top(contents[i]) + 3) >> 2);
      } else {
        sketch.addHash(Tokens.hash(contents[i]));
      }
    }
    return sketch;
  }

  /** Adds a hash and returns whether a register rose. */
  @Override
  public boolean addHash(long hash) {
    byte[] dense = registers;
    if (dense.length == 0 || rule != NativeRule.INSTANCE) {
      return raise(rule.index(hash, precision), rule.rank(hash, precision));
    }
    // NativeRule, rewritten with the array's length so that the JIT drops the bounds check.
    int index = Registers.index(hash, dense.length);
    int rank = Registers.level(hash, dense.length) + 1;
    if (rank <= dense[index]) {
      return false;
    }
    dense[index] = (byte) rank;
    return true;
  }

  /** Raises a register to at least a rank, and returns whether it was lower. */
  boolean raise(int index, int rank) {
    if (isDense()) {
      if (rank <= registers[index]) {
        return false;
      }
      registers[index] = (byte) rank;
      return true;
    }
    int slot = Pairs.slot(pairs, index);
    if (rank <= Pairs.rank(pairs[slot])) {
      return false;
    }
    if (pairs[slot] == 0) {
      if (pairCount == Tokens.capacity(pairs.length)) {
        reserve(pairCount + 1);
        return raise(index, rank);
      }
      pairCount++;
    }
    pairs[slot] = Pairs.of(index, rank);
    return true;
  }

  private boolean isDense() {
    return registers.length != 0;
  }

  /** Makes room for this many pairs in all, if need be by turning dense. */
  void reserve(int count) {
    if (isDense() || count <= Tokens.capacity(pairs.length)) {
      return;
    }
    if (count > Pairs.limit(precision)) {
      registers = registers();
      pairs = NO_PAIRS;
      pairCount = 0;
    } else {
      pairs = Pairs.grown(pairs, pairCount, count);
    }
  }

  @Override
  public HyperLogLog merge(Sketch other) {
    if (!(other instanceof HyperLogLog that)) {
      throw IncompatibleSketchException.ofKinds(this, other);
    }
    requireCompatible(that);
    if (that.precision < precision) {
      HyperLogLog folded = reduce(that.precision);
      precision = folded.precision;
      registers = folded.registers;
      pairs = folded.pairs;
      pairCount = folded.pairCount;
    }
    if (!that.isDense()) {
      addSparse(that);
    } else if (that.precision == precision) {
      reserve(1 << precision);
      Ranks.merge(registers, that.registers);
    } else {
      addDense(that.registers);
    }
    return this;
  }

  /** Refuses a sketch in whose registers the same ids would land elsewhere. */
  void requireCompatible(HyperLogLog that) {
    Fingerprint.requireSame(hasher, that.hasher);
    if (!rule.equals(that.rule)) {
      throw new IncompatibleSketchException(
          "cannot combine sketches whose registers differ: one uses %s, the other %s"
              .formatted(rule, that.rule));
    }
  }

  private void addSparse(HyperLogLog that) {
    int most = pairCount + that.pairCount;
    if (most > Tokens.capacity(pairs.length)) {
      // Grow first, or pairs in another table's order would form one long cluster in ours. Merges
      // tend to come in series, so leave room for more.
      reserve(Math.min(most + 3 * pairCount, Pairs.limit(precision)));
    }
    if (!isDense() && that.precision == precision && most <= Pairs.limit(precision)) {
      pairCount += Pairs.merge(pairs, that.pairs, that.pairCount);
      return;
    }
    for (int pair : that.pairs) {
      addRegister(Pairs.index(pair), Pairs.rank(pair), that.precision);
    }
  }

  private void addDense(byte[] from) {
    int fromPrecision = Integer.numberOfTrailingZeros(from.length);
    for (int i = 0; i < from.length; i++) {
      addRegister(i, from[i], fromPrecision);
    }
  }

  private void addRegister(int index, int rank, int fromPrecision) {
    if (rank == 0) {
      return;
    }
    if (fromPrecision == precision) {
      raise(index, rank);
    } else {
      addHash(rule.hash(index, rank, fromPrecision));
    }
  }

  @Override
  public HyperLogLog reduce(int precision) {
    if (precision > this.precision) {
      throw new IllegalArgumentException(
          "cannot reduce a sketch of precision " + this.precision + " to " + precision);
    }
    return new HyperLogLog(precision, hasher, rule).merge(this);
  }

  @Override
  public HyperLogLog copy() {
    var copy = new HyperLogLog(precision, hasher, rule);
    copy.registers = isDense() ? registers.clone() : NO_REGISTERS;
    copy.pairs = pairCount > 0 ? pairs.clone() : NO_PAIRS;
    copy.pairCount = pairCount;
    return copy;
  }

  @Override
  public HyperLogLog toHyperLogLog() {
    return copy();
  }

  @Override
  public void clear() {
    registers = NO_REGISTERS;
    pairs = NO_PAIRS;
    pairCount = 0;
  }

  @Override
  public boolean isEmpty() {
    return !isDense() && pairCount == 0;
  }

  /** Estimates with {@link Estimator#IMPROVED}. */
  @Override
  public Estimate estimate(double confidence) {
    return Estimator.IMPROVED.estimate(this, confidence);
  }

  /** Returns a copy of the registers: each holds the largest rank it has seen, or 0. */
  public byte[] registers() {
    return isDense() ? registers.clone() : Pairs.toRegisters(pairs, precision);
  }

  /** Returns the pairs of all registers in use, by ascending index. */
  int[] pairs() {
    return isDense() ? Pairs.ofRegisters(registers) : Pairs.sorted(pairs, pairCount);
  }

  /** Returns how many registers are not 0. */
  int used() {
    return pairCount + Ranks.used(registers);
  }

  /**
   * Returns the rank that estimators take as "this or more". That is the rule's largest rank,
   * capped at what 64 bits of hash can give; a rule with a longer hash may store higher ones.
   */
  int topRank() {
    return Math.min(rule.maxRank(precision), CellCounts.MAX_EXPONENT + 1 - precision);
  }

  /** Returns how many registers hold each rank from 0 to {@link #topRank}. */
  int[] histogram() {
    int[] counts = new int[Ranks.MAX_RANK + 1];
    for (byte rank : registers) {
      counts[rank & Ranks.MAX_RANK]++;
    }
    if (!isDense()) {
      for (int pair : pairs) {
        counts[Pairs.rank(pair)]++;
      }
      counts[0] = (1 << precision) - pairCount;
    }
    int top = topRank();
    for (int rank = top + 1; rank < counts.length; rank++) {
      counts[top] += counts[rank];
    }
    return Arrays.copyOf(counts, top + 1);
  }

  CellCounts cells() {
    return Estimator.cells(histogram(), precision);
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
    return 40 + 16 + (isDense() ? registers.length : Integer.BYTES * pairs.length);
  }

  /**
   * Returns the pairs or the {@linkplain OffsetRegisters offset form}, whichever is smaller.
   *
   * @throws IllegalStateException for the registers of another system's sketch, which is written by
   *     its own {@code toBytes}
   */
  @Override
  public byte[] toBytes() {
    return HyperLogLogFormat.write(requireNative(), true);
  }

  @Override
  public byte[] toRawBytes() {
    return HyperLogLogFormat.write(requireNative(), false);
  }

  private HyperLogLog requireNative() {
    if (rule != NativeRule.INSTANCE) {
      throw new IllegalStateException(
          "these registers are from a sketch of " + hasher + ": call toBytes() on that sketch");
    }
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof HyperLogLog that
        && precision == that.precision
        && rule.equals(that.rule)
        && Fingerprint.same(hasher, that.hasher)
        && Arrays.equals(pairs(), that.pairs());
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(pairs()) + precision;
  }

  @Override
  public String toString() {
    return "HyperLogLog[precision=%s, hasher=%s, estimate=%s]"
        .formatted(precision, hasher, Math.round(estimate().value()));
  }
}
