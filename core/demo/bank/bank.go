// Package bank is the business logic behind the guard: two accounts and a
// transfer between them, so that a replayed request has a visible cost.
// Start with [Open]; a [Bank] is also the [net/http.Handler] of its API.
package bank

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"
)

// The accounts, and what checking holds when the bank opens.
const (
	Checking       = "checking"
	Savings        = "savings"
	OpeningBalance = 1000
)

// The reasons for which a transfer is declined.
var (
	ErrUnknownAccount    = errors.New("no such account")
	ErrSameAccount       = errors.New("a transfer needs two different accounts")
	ErrBadAmount         = errors.New("the amount must be a whole number above 0")
	ErrInsufficientFunds = errors.New("not enough money")
)

// The bucket holds one [Entry] per transfer under its big-endian number. The
// last entry carries the balances, so statement and balances cannot disagree.
const statementBucket = "statement"

// Balances is what each account holds.
type Balances struct {
	Checking int64 `json:"checking"`
	Savings  int64 `json:"savings"`
}

// Transfer is an order to move money.
type Transfer struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Amount int64  `json:"amount"`
}

// Entry is a line of the statement: a transfer that ran, and the balances it left.
type Entry struct {
	Number uint64    `json:"number"`
	Time   time.Time `json:"time"`
	Transfer
	Balances Balances `json:"balances"`
}

// Bank keeps the accounts in a scratch bbolt file. It is safe for concurrent use.
type Bank struct {
	db      *bbolt.DB
	scratch string
	now     func() time.Time
}

// Opening returns the balances of a bank that has run no transfer.
func Opening() Balances {
	return Balances{Checking: OpeningBalance}
}

// Open starts a fresh bank in a scratch folder of its own inside dir, or inside
// the system's temporary folder if dir is empty. now dates the statement.
func Open(dir string, now func() time.Time) (*Bank, error) {
	scratch, err := os.MkdirTemp(dir, "trustbench-bank-")
	if err != nil {
		return nil, fmt.Errorf("opening the demo bank: %w", err)
	}
	// Nothing here outlives the process, so waiting for the disk would buy nothing.
	db, err := bbolt.Open(filepath.Join(scratch, "bank.db"), 0o600, &bbolt.Options{NoSync: true})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening the demo bank: %w", err), os.RemoveAll(scratch))
	}
	b := &Bank{db: db, scratch: scratch, now: now}
	if err := db.Update(openStatement); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the demo bank: %w", err), b.Close())
	}
	return b, nil
}

func openStatement(tx *bbolt.Tx) error {
	_, err := tx.CreateBucket([]byte(statementBucket))
	return err
}

// Reset forgets every transfer, which leaves the opening balances.
func (b *Bank) Reset() error {
	return b.db.Update(func(tx *bbolt.Tx) error {
		if err := tx.DeleteBucket([]byte(statementBucket)); err != nil {
			return err
		}
		return openStatement(tx)
	})
}

// CopyTo gives a fresh bank this one's statement, and so its balances.
func (b *Bank) CopyTo(fresh *Bank) error {
	return b.db.View(func(from *bbolt.Tx) error {
		return fresh.db.Update(func(to *bbolt.Tx) error {
			source, target := from.Bucket([]byte(statementBucket)), to.Bucket([]byte(statementBucket))
			return errors.Join(target.SetSequence(source.Sequence()), source.ForEach(target.Put))
		})
	})
}

// Close shuts the bank and removes its scratch folder.
func (b *Bank) Close() error {
	return errors.Join(b.db.Close(), os.RemoveAll(b.scratch))
}

// Balances returns what the accounts hold now.
func (b *Bank) Balances() (Balances, error) {
	var balances Balances
	err := b.db.View(func(tx *bbolt.Tx) (err error) {
		balances, err = lastBalances(tx.Bucket([]byte(statementBucket)))
		return err
	})
	return balances, err
}

// Transfer moves the money and returns the new line of the statement.
// A declined transfer changes nothing.
func (b *Bank) Transfer(t Transfer) (Entry, error) {
	entry := Entry{Transfer: t}
	err := b.db.Update(func(tx *bbolt.Tx) error {
		statement := tx.Bucket([]byte(statementBucket))
		before, err := lastBalances(statement)
		if err != nil {
			return err
		}
		if entry.Balances, err = before.after(t); err != nil {
			return err
		}
		if entry.Number, err = statement.NextSequence(); err != nil {
			return err
		}
		entry.Time = b.now().UTC().Truncate(time.Millisecond)
		value, err := json.Marshal(entry)
		if err != nil {
			return err
		}
		return statement.Put(binary.BigEndian.AppendUint64(nil, entry.Number), value)
	})
	if err != nil {
		return Entry{}, err
	}
	return entry, nil
}

// Statement returns every transfer that ran, oldest first.
func (b *Bank) Statement() ([]Entry, error) {
	entries := []Entry{}
	err := b.db.View(func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte(statementBucket)).ForEach(func(_, value []byte) error {
			entries = append(entries, Entry{})
			return json.Unmarshal(value, &entries[len(entries)-1])
		})
	})
	return entries, err
}

func lastBalances(statement *bbolt.Bucket) (Balances, error) {
	_, value := statement.Cursor().Last()
	if value == nil {
		return Opening(), nil
	}
	var last Entry
	err := json.Unmarshal(value, &last)
	return last.Balances, err
}

// after returns the balances that t would leave, or why it is declined.
func (b Balances) after(t Transfer) (Balances, error) {
	from, err := b.account(t.From)
	if err != nil {
		return Balances{}, err
	}
	to, err := b.account(t.To)
	switch {
	case err != nil:
		return Balances{}, err
	case from == to:
		return Balances{}, ErrSameAccount
	case t.Amount <= 0:
		return Balances{}, ErrBadAmount
	case t.Amount > *from:
		return Balances{}, fmt.Errorf("%w: %s holds %d", ErrInsufficientFunds, t.From, *from)
	}
	*from -= t.Amount
	*to += t.Amount
	return b, nil
}

func (b *Balances) account(name string) (*int64, error) {
	switch name {
	case Checking:
		return &b.Checking, nil
	case Savings:
		return &b.Savings, nil
	}
	return nil, fmt.Errorf("%w: %.40q; there are %s and %s", ErrUnknownAccount, name, Checking, Savings)
}
