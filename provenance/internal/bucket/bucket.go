// Package bucket is how the ledger uses bbolt: values under big-endian numbers, so that
// new ones go at the end, and with a checksum where nothing signed covers them.
package bucket

import (
	"encoding/binary"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"
)

// Key returns the key of a number.
func Key(n int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }

// Exists reports whether a bucket has been made.
func Exists(tx *bolt.Tx, name string) bool { return tx.Bucket([]byte(name)) != nil }

// Get returns a value that is valid until the transaction ends, or nil.
func Get(tx *bolt.Tx, name string, n int64) []byte {
	if b := tx.Bucket([]byte(name)); b != nil {
		return b.Get(Key(n))
	}
	return nil
}

// Open returns a bucket for writing, which is made if need be.
func Open(tx *bolt.Tx, name string) (*bolt.Bucket, error) {
	b, err := tx.CreateBucketIfNotExists([]byte(name))
	if err == nil {
		b.FillPercent = 1 // keys arrive in order, so no page needs room to spare
	}
	return b, err
}

// Put stores a value, which must stay as it is until the transaction ends.
func Put(tx *bolt.Tx, name string, n int64, value []byte) error {
	b, err := Open(tx, name)
	if err != nil {
		return err
	}
	return b.Put(Key(n), value)
}

// Drop removes a bucket if it is there.
func Drop(tx *bolt.Tx, name string) error {
	if !Exists(tx, name) {
		return nil
	}
	return tx.DeleteBucket([]byte(name))
}

// SumSize is how many bytes [Seal] adds.
const SumSize = crc32.Size

// Sum covers a value and its number, so a sound value in another's place fails too.
func Sum(n int64, value []byte) uint32 {
	return crc32.Update(uint32(n), crc32.MakeTable(crc32.Castagnoli), value)
}

// Seal appends a value's checksum to it.
func Seal(n int64, value []byte) []byte { return binary.BigEndian.AppendUint32(value, Sum(n, value)) }

// Unseal returns the value that was sealed under a number, and whether it is sound.
func Unseal(n int64, sealed []byte) (value []byte, sound bool) {
	if len(sealed) < SumSize {
		return nil, false
	}
	value = sealed[:len(sealed)-SumSize]
	return value, binary.BigEndian.Uint32(sealed[len(value):]) == Sum(n, value)
}
