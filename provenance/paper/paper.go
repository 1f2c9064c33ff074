// Package paper computes the DNA of Chao, Li and Ji (2020): a block made from a
// version's MD5 and its parents' DNA, encrypted under a key made from its two
// version numbers. Start at [DNA]; [Back] undoes it.
//
// The key follows from public numbers, so anyone can compute a chain for any
// content. A chain that checks out is consistent, which is less than authentic.
package paper

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/subtle"
)

// Composite XORs two version numbers digit by digit and writes the result in
// lower-case hex. The two numbers of a version are equally long.
func Composite(cversion, mversion string) string {
	const hexDigits = "0123456789abcdef"
	composite := make([]byte, min(len(cversion), len(mversion)))
	for i := range composite {
		// The low four bits of an ASCII digit are its value.
		composite[i] = hexDigits[(cversion[i]^mversion[i])&0xf]
	}
	return string(composite)
}

// Key returns a version's AES key: the MD5 of its composite.
func Key(cversion, mversion string) [16]byte {
	return md5.Sum([]byte(Composite(cversion, mversion)))
}

// DNA returns the DNA of a version, given its content's MD5 and its parents' DNA.
func DNA(cversion, mversion string, contentMD5 [16]byte, parents ...[16]byte) [16]byte {
	return encrypt(Key(cversion, mversion), XOR(contentMD5, parents...))
}

// Back goes one step back from a version and returns its parent's DNA, or zero
// for a first version. At a merge, name the other parents to get the remaining one.
func Back(cversion, mversion string, contentMD5, dna [16]byte, otherParents ...[16]byte) [16]byte {
	cipherOf(Key(cversion, mversion)).Decrypt(dna[:], dna[:])
	return XOR(XOR(dna, contentMD5), otherParents...)
}

// PrintedBack is the formula that section 4.3 prints for going back: it encrypts
// the XOR of the content's MD5 and the DNA. That does not undo [DNA]; [Back] does.
func PrintedBack(cversion, mversion string, contentMD5, dna [16]byte) [16]byte {
	return DNA(cversion, mversion, contentMD5, dna)
}

func encrypt(key, block [16]byte) [16]byte {
	cipherOf(key).Encrypt(block[:], block[:])
	return block
}

func cipherOf(key [16]byte) cipher.Block {
	block, err := aes.NewCipher(key[:])
	if err != nil {
		panic(err) // AES takes every key of 16 bytes
	}
	return block
}

// XOR returns a block XORed with each of the others.
func XOR(block [16]byte, others ...[16]byte) [16]byte {
	for _, other := range others {
		subtle.XORBytes(block[:], block[:], other[:])
	}
	return block
}
