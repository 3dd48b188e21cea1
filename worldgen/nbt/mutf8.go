package nbt

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Java's modified UTF-8 encodes UTF-16 code units rather than code points, so
// a character beyond U+FFFF takes six bytes, and it gives U+0000 two bytes.

func appendModifiedUTF8(data []byte, s string) []byte {
	var buffer [2]uint16
	for _, r := range s {
		for _, unit := range utf16.AppendRune(buffer[:0], r) {
			switch {
			case unit != 0 && unit < 0x80:
				data = append(data, byte(unit))
			case unit < 0x800:
				data = append(data, 0xc0|byte(unit>>6), 0x80|byte(unit&0x3f))
			default:
				data = append(data, 0xe0|byte(unit>>12), 0x80|byte(unit>>6&0x3f), 0x80|byte(unit&0x3f))
			}
		}
	}
	return data
}

// decodeModifiedUTF8 turns an unpaired surrogate into U+FFFD.
func decodeModifiedUTF8(data []byte) (s string, ok bool) {
	// The two encodings agree wherever the bytes are valid in both.
	if utf8.Valid(data) {
		return string(data), true
	}
	units := make([]uint16, 0, len(data))
	for len(data) > 0 {
		unit, size := uint16(data[0]), 1
		switch {
		case unit>>5 == 0b110:
			unit, size = unit&0x1f, 2
		case unit>>4 == 0b1110:
			unit, size = unit&0x0f, 3
		case unit >= 0x80:
			return "", false
		}
		if size > len(data) {
			return "", false
		}
		for _, b := range data[1:size] {
			if b>>6 != 0b10 {
				return "", false
			}
			unit = unit<<6 | uint16(b&0x3f)
		}
		units, data = append(units, unit), data[size:]
	}
	return string(utf16.Decode(units)), true
}
