//! What a file has besides its contents: its owner, permissions and extended attributes.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Whether the current user, who may not be the owner, has permission to write to the file.
pub(super) fn may_write(path: &Path) -> bool {
    #[cfg(unix)]
    let refusal = rustix::fs::access(path, rustix::fs::Access::WRITE_OK).map_err(io::Error::from);
    #[cfg(not(unix))]
    let refusal = File::options().write(true).open(path);
    !refusal.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
}

/// Copies the owner, permissions and attributes of `old` to `new`. May fail if another user owns `old`.
#[cfg(unix)]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let metadata = fs::metadata(old)?;
    new.set_permissions(metadata.permissions())?;
    let fresh = new.metadata()?;
    if (fresh.uid(), fresh.gid()) != (metadata.uid(), metadata.gid()) {
        fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    }
    copy_attributes(old, new)
}

#[cfg(not(unix))]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    new.set_permissions(fs::metadata(old)?.permissions())
}

/// Copies the extended attributes, which on Linux include the file's ACL.
#[cfg(unix)]
fn copy_attributes(old: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    let names: Vec<_> = match xattr::list(old) {
        Ok(names) => names.collect(),
        Err(error) if is_unsupported(&error) => return Ok(()),
        Err(error) => return Err(error),
    };
    // A new file inherits its folder's default ACL, which the old one may not have.
    for inherited in new.list_xattr()?.filter(|name| !names.contains(name)) {
        new.remove_xattr(inherited)?;
    }
    for name in names {
        let value = xattr::get(old, &name)?;
        if new.get_xattr(&name)? != value {
            new.set_xattr(&name, &value.unwrap_or_default())?;
        }
    }
    Ok(())
}

/// Waits until the contents are on the disk, as far as this file system can tell.
pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS `sync_all` asks for a full flush, which network drives refuse. Fall back to a plain `fsync`.
        #[cfg(unix)]
        Err(error) if is_unsupported(&error) => match rustix::fs::fsync(file) {
            Err(error) if !is_unsupported(&error.into()) => Err(error.into()),
            _ => Ok(()),
        },
        outcome => outcome,
    }
}

#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;

    const REFUSALS: [Errno; 5] = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOTTY,
        Errno::INVAL,
        Errno::NOSYS,
    ];
    Errno::from_io_error(error).is_some_and(|errno| REFUSALS.contains(&errno))
}

/// Creates a folder if needed, and restricts it to the current user. Windows profile folders are already private.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
