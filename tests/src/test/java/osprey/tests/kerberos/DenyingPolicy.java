package osprey.tests.kerberos;

import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.server.namenode.INode;
import org.apache.hadoop.hdfs.server.namenode.INodeAttributeProvider;
import org.apache.hadoop.hdfs.server.namenode.INodeAttributes;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;

/// Stands where Ranger's plug-in does in the NameNode, and denies one user the reading of all files
/// whatever their modes.
public final class DenyingPolicy extends INodeAttributeProvider {
  static volatile String deniedUser = "";

  @Override
  public void start() {}

  @Override
  public void stop() {}

  @Override
  public INodeAttributes getAttributes(String[] path, INodeAttributes inode) {
    return inode;
  }

  @Override
  public AccessControlEnforcer getExternalAccessControlEnforcer(AccessControlEnforcer modes) {
    return new AccessControlEnforcer() {
      @Override
      public void checkPermissionWithContext(AuthorizationContext request)
          throws AccessControlException {
        if (request.getAccess() == FsAction.READ
            && request.getCallerUgi().getShortUserName().equals(deniedUser)) {
          throw new AccessControlException("a policy denies " + deniedUser);
        }
        modes.checkPermissionWithContext(request);
      }

      /// The NameNode prefers the other method.
      @Override
      public void checkPermission(
          String owner,
          String supergroup,
          UserGroupInformation caller,
          INodeAttributes[] attributes,
          INode[] inodes,
          byte[][] names,
          int snapshot,
          String path,
          int ancestor,
          boolean checksOwner,
          FsAction ancestorAccess,
          FsAction parentAccess,
          FsAction access,
          FsAction subAccess,
          boolean ignoresEmpty) {
        throw new UnsupportedOperationException();
      }
    };
  }
}
