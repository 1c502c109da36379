package distinctly.core;

/**
 * A small summary of a set of ids that estimates how many distinct ones it has seen.
 *
 * <p>A native sketch is a function of that set alone: order, repetition and merging never change a
 * byte. Sketches are equal when their contents are. One thread may write to a sketch at a time;
 * reading changes nothing.
 */
public interface Sketch {
  /** Adds an id and returns whether the sketch changed, which proves that the id is new. */
  default boolean add(CharSequence id) {
    return addHash(hasher().hash(id));
  }

  /** Adds an integer id. In a native sketch, {@code 42L} and {@code "42"} are one id. */
  default boolean add(long id) {
    return addHash(hasher().hash(id));
  }

  /** Adds an id given as the UTF-8 bytes of its text. */
  default boolean add(byte[] id, int offset, int length) {
    return addHash(hasher().hash(id, offset, length));
  }

  /** Adds an id that {@link #hasher} has already hashed. */
  boolean addHash(long hash);

  /** Adds {@code length} hashes, starting at {@code offset}. */
  default void addHashes(long[] hashes, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      addHash(hashes[i]);
    }
  }

  /**
   * Adds all of {@code other}'s ids to this sketch, which takes the lower of the two precisions.
   *
   * @return this sketch
   * @throws IncompatibleSketchException if the two differ in hash, secret or dialect
   */
  Sketch merge(Sketch other);

  /** Returns the sketch that the same ids would have built at a lower (or this) precision. */
  Sketch reduce(int precision);

  /** Returns an independent copy. */
  Sketch copy();

  /** Forgets all ids, keeping the precision and hasher. */
  void clear();

  /** Returns whether no id has been added. */
  boolean isEmpty();

  /** Returns the number of distinct ids, with its 95% interval. */
  default Estimate estimate() {
    return estimate(0.95);
  }

  /** Returns the number of distinct ids, with its interval at a level between 0 and 1. */
  Estimate estimate(double confidence);

  /** Returns the base-2 logarithm of the number of registers. */
  int precision();

  /** Returns the relative standard error at large counts: 0.01 means 1%. */
  double standardError();

  /** Returns how this sketch hashes ids. */
  Hasher hasher();

  /** Returns about how much heap this sketch takes now, object headers included. */
  int sizeInBytes();

  /** Returns this sketch in its compact stored form. */
  byte[] toBytes();

  /** Returns a stored form that is larger but faster to write and read, if the sketch has one. */
  default byte[] toRawBytes() {
    return toBytes();
  }
}
