package workspace

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"filippo.io/age"
)

// The ways in which a passphrase is refused.
var (
	ErrNoPassphrase    = errors.New("a passphrase is needed")
	ErrWrongPassphrase = errors.New("the passphrase is wrong")
)

const (
	ageIntro = "age-encryption.org/"
	// maxWorkFactor bounds the memory that a file's header can ask for to 1 GiB.
	// age writes 18, which takes a quarter of that.
	maxWorkFactor = 20
)

// BackupEncrypted is [Workspace.Backup] inside an age file, which the age program opens too.
func (w *Workspace) BackupEncrypted(ctx context.Context, out io.Writer, passphrase string) (Contents, error) {
	if passphrase == "" {
		return Contents{}, ErrNoPassphrase
	}
	recipient, err := age.NewScryptRecipient(passphrase)
	if err != nil {
		return Contents{}, err
	}
	encrypted, err := age.Encrypt(out, recipient)
	if err != nil {
		return Contents{}, err
	}
	contents, err := w.Backup(ctx, encrypted)
	if err != nil {
		return Contents{}, err
	}
	return contents, encrypted.Close()
}

// decrypted returns the plain archive in a backup, and asks only if that is encrypted.
func decrypted(backup io.Reader, ask func() (string, error)) (io.Reader, error) {
	buffered := bufio.NewReader(backup)
	if intro, _ := buffered.Peek(len(ageIntro)); string(intro) != ageIntro {
		return buffered, nil
	}
	if ask == nil {
		return nil, ErrNoPassphrase
	}
	passphrase, err := ask()
	if err != nil {
		return nil, err
	}
	if passphrase == "" {
		return nil, ErrNoPassphrase
	}
	identity, err := age.NewScryptIdentity(passphrase)
	if err != nil {
		return nil, err
	}
	identity.SetMaxWorkFactor(maxWorkFactor)
	archive, err := age.Decrypt(buffered, identity)
	if unmatched, ok := errors.AsType[*age.NoIdentityMatchError](err); ok {
		if !slices.Contains(unmatched.StanzaTypes, "scrypt") {
			return nil, fmt.Errorf("%w (it is encrypted to a key, and not under a passphrase)", ErrNotBackup)
		}
		return nil, ErrWrongPassphrase
	}
	if err != nil {
		return nil, blame(ErrDamagedBackup, err)
	}
	// Or damage to the first chunk would pass for a file of another kind.
	buffered = bufio.NewReader(archive)
	if _, err := buffered.Peek(1); err != nil {
		return nil, blame(ErrDamagedBackup, err)
	}
	return buffered, nil
}
