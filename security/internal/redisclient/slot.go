package redisclient

import "strings"

// Slots is the number of hash slots in a cluster.
const Slots = 1 << 14

// Slot returns a key's hash slot: the CRC-16/XMODEM of the text in its first braces, or else of all of it.
func Slot(key string) int {
	if _, rest, opened := strings.Cut(key, "{"); opened {
		if tag, _, closed := strings.Cut(rest, "}"); closed && tag != "" {
			key = tag
		}
	}
	var crc uint16
	for _, b := range []byte(key) {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*0x1021
		}
	}
	return int(crc % Slots)
}
