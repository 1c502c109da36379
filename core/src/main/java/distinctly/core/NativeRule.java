package distinctly.core;

import distinctly.core.registers.Registers;

/** Uses the same bits of a hash as {@link ExaLogLog}, so that one converts to a HyperLogLog. */
enum NativeRule implements RegisterRule {
  INSTANCE;

  @Override
  public int index(long hash, int precision) {
    return Registers.index(hash, 1 << precision);
  }

  @Override
  public int rank(long hash, int precision) {
    return Registers.level(hash, 1 << precision) + 1;
  }

  @Override
  public int maxRank(int precision) {
    return 63 - precision;
  }

  @Override
  public long hash(int index, int rank, int precision) {
    return ((Long.MIN_VALUE >>> (rank - 1)) & (-4L << precision)) | (long) index << 2;
  }

  @Override
  public String toString() {
    return "Distinctly's rule";
  }
}
