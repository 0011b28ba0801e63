package osprey.functions.loop;

/// What a loop is specialised for.
///
/// @param constants a bit for each argument that is the same in all rows
/// @param skips whether some rows are NULL without a call
/// @param selects whether the loop lists the TRUE rows instead of storing results
/// @param slow whether a cancel cannot wait for the end of the batch
record Shape(int constants, boolean skips, boolean selects, boolean slow) {
  boolean isConstant(int argument) {
    return (constants >> argument & 1) != 0;
  }
}
