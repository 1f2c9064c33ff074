package checklist

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"fmt"
	"hash"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/crypto/blake2b"
	"golang.org/x/crypto/blake2s"
	"lukechampine.com/blake3"
)

const knownAlgorithms = "MD5, SHA-1, SHA-2, SHA-3, BLAKE2 or BLAKE3"

type algorithm struct {
	name    string
	aliases []string
	size    int // of a sum, in bytes
	new     func() hash.Hash
}

// algorithms has the commonest of each size first.
var algorithms = []*algorithm{
	{"MD5", nil, 16, md5.New},
	{"SHA1", nil, 20, sha1.New},
	{"SHA224", []string{"SHA2-224"}, 28, sha256.New224},
	{"SHA256", []string{"SHA2-256"}, 32, sha256.New},
	{"SHA384", []string{"SHA2-384"}, 48, sha512.New384},
	{"SHA512", []string{"SHA2-512"}, 64, sha512.New},
	{"SHA512/224", []string{"SHA2-512/224", "SHA512t224"}, 28, sha512.New512_224},
	{"SHA512/256", []string{"SHA2-512/256", "SHA512t256"}, 32, sha512.New512_256},
	{"SHA3-224", nil, 28, func() hash.Hash { return sha3.New224() }},
	{"SHA3-256", nil, 32, func() hash.Hash { return sha3.New256() }},
	{"SHA3-384", nil, 48, func() hash.Hash { return sha3.New384() }},
	{"SHA3-512", nil, 64, func() hash.Hash { return sha3.New512() }},
	blake2bOf(16), blake2bOf(20), blake2bOf(28), blake2bOf(32), blake2bOf(48), blake2bOf(64, "BLAKE2b"),
	{"BLAKE2s-256", []string{"BLAKE2s"}, 32, func() hash.Hash {
		h, _ := blake2s.New256(nil) // only a key can be wrong
		return h
	}},
	{"BLAKE3", nil, 32, func() hash.Hash { return blake3.New(32, nil) }},
}

func blake2bOf(size int, aliases ...string) *algorithm {
	return &algorithm{fmt.Sprint("BLAKE2b-", 8*size), aliases, size, func() hash.Hash {
		h, _ := blake2b.New(size, nil) // any size up to 64 will do
		return h
	}}
}

// candidates are the algorithms that may have made a sum. All have one size.
type candidates []*algorithm

// A lookup finds the candidates for each line of a list, which nearly always has the same as the line before.
type lookup struct {
	tag  string
	size int
	last candidates
}

// find returns the algorithm that a tag names, or with no tag all of a size.
// Tools differ in the case and punctuation of tags.
func (l *lookup) find(tag string, size int) candidates {
	if tag == l.tag && size == l.size {
		return l.last
	}
	plain := strings.NewReplacer("-", "", "_", "", "/", "").Replace
	named := func(name string) bool { return strings.EqualFold(plain(name), plain(tag)) }
	*l = lookup{tag: tag, size: size}
	for _, a := range algorithms {
		if tag == "" && a.size == size || named(a.name) || slices.ContainsFunc(a.aliases, named) {
			l.last = append(l.last, a)
		}
	}
	return l.last
}

// A lastMatch remembers which algorithm last bore out an untagged sum of each size,
// so that only a file that differs is read a second time, with the others.
type lastMatch struct {
	bySize [sha512.Size + 1]atomic.Pointer[algorithm]
}

func (h *lastMatch) confirm(a *algorithm) { h.bySize[a.size].Store(a) }

// narrow returns the candidate that has been borne out, or else all.
func (h *lastMatch) narrow(c candidates) candidates {
	if len(c) > 1 {
		if i := slices.Index(c, h.bySize[c[0].size].Load()); i >= 0 {
			return c[i : i+1]
		}
	}
	return c
}
