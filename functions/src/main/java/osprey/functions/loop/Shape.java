package osprey.functions.loop;

/// What a loop is specialised for.
///
/// @param constants a bit for each argument that is the same in all rows
/// @param skips whether some rows are NULL without a call
/// @param selects whether the loop lists the TRUE rows instead of storing results
/// @param rowSteps what each row adds to `CallContext.countSteps`; 0 if a cancel can wait for the
///   end of the batch
record Shape(int constants, boolean skips, boolean selects, int rowSteps) {
  boolean isConstant(int argument) {
    return (constants >> argument & 1) != 0;
  }
}
