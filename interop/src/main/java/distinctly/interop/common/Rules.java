package distinctly.interop.common;

import distinctly.core.RegisterRule;

/** The two usual ways to cut a 64-bit hash into an index and a rank. */
public enum Rules implements RegisterRule {
  /** The index is the top bits, and the rank counts the zeros that follow. */
  TOP {
    @Override
    public int index(long hash, int precision) {
      return (int) (hash >>> (Long.SIZE - precision));
    }

    @Override
    public int rank(long hash, int precision) {
      return Long.numberOfLeadingZeros(hash << precision | 1L << (precision - 1)) + 1;
    }

    @Override
    public long hash(int index, int rank, int precision) {
      return (long) index << (Long.SIZE - precision) | Long.MIN_VALUE >>> (rank - 1) >>> precision;
    }
  },

  /** The index is the low bits, and the rank counts the zeros above them. */
  LOW {
    @Override
    public int index(long hash, int precision) {
      return (int) hash & ((1 << precision) - 1);
    }

    @Override
    public int rank(long hash, int precision) {
      return Long.numberOfTrailingZeros(hash >>> precision | 1L << (Long.SIZE - precision)) + 1;
    }

    @Override
    public long hash(int index, int rank, int precision) {
      return 1L << (rank - 1) << precision | index;
    }
  };

  @Override
  public int maxRank(int precision) {
    return Long.SIZE + 1 - precision;
  }
}
