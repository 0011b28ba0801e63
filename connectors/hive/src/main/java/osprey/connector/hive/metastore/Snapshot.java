package osprey.connector.hive.metastore;

import org.apache.hadoop.hive.common.ValidTxnList;
import org.apache.hadoop.hive.common.ValidWriteIdList;

/// What had been committed at one moment.
///
/// @param transactions of the whole metastore
/// @param writeIds of one table
public record Snapshot(ValidTxnList transactions, ValidWriteIdList writeIds) {}
