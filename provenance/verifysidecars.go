package provenance

import (
	"context"
	"fmt"
	"io"
	"os"
)

// SidecarSuffix follows a file's name to name its sidecar in a folder of them.
const SidecarSuffix = ".dna.xml"

// VerifySidecars checks a file against the sidecar at a path, or a folder
// against a tree of sidecars of the same shape, which may be the folder itself.
// It is [Ledger.VerifySidecar] for each, and a file that has none is [New].
// If the sidecars come with the folder's [Ledger.Listing], every name is checked against that.
func (l *Ledger) VerifySidecars(
	ctx context.Context, sidecars, path string, options VerifyOptions,
) (*Verification, error) {
	switch many := l.isFolderOnDisk(sidecars); {
	case many != l.isFolderOnDisk(path):
		return nil, fmt.Errorf("%s and %s must be a file and its sidecar, or a folder and a folder of sidecars", path,
			sidecars)
	case many:
		return l.verifyDelivery(ctx, sidecars, path, options)
	}
	var result *Verification
	err := l.openSidecar(sidecars, func(sidecar io.Reader) (err error) {
		result, err = l.VerifySidecar(ctx, sidecar, path, SidecarOptions{Scheme: options.Scheme, Trust: options.Trust})
		return err
	})
	return result, err
}

// openSidecar names the sidecar in an error of use.
func (l *Ledger) openSidecar(path string, use func(io.Reader) error) error {
	sidecar, err := l.config.Files.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer sidecar.Close()
	if err := use(sidecar); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (l *Ledger) isFolderOnDisk(path string) bool {
	info, err := l.config.Files.Stat(path)
	return err == nil && info.IsDir()
}
