package osprey.spi.connector;

import java.io.Serializable;

/// A piece of a table that one worker reads.
public interface Fragment extends Serializable {}
