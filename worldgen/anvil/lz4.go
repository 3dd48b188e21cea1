package anvil

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/pierrec/lz4/v4"
)

// The game does not write the standard LZ4 frame, but the block stream of the
// Java library lz4-java: blocks that each start with this header, up to an
// empty one.
type lz4Header struct {
	Magic            [8]byte
	Token            byte // the high four bits give the method
	Stored, Original uint32
	Checksum         uint32
}

const (
	lz4Magic        = "LZ4Block"
	lz4MethodRaw    = 1
	lz4ChecksumSeed = 0x9747b28c
	lz4ChecksumMask = 1<<28 - 1
)

var errDamagedLZ4 = errors.New("cannot decompress: damaged LZ4 data")

func decompressLZ4(data []byte) ([]byte, error) {
	var out []byte
	for {
		var header lz4Header
		n, err := binary.Decode(data, binary.LittleEndian, &header)
		if err != nil || string(header.Magic[:]) != lz4Magic || int64(header.Stored) > int64(len(data)-n) {
			return nil, errDamagedLZ4
		}
		if header.Original == 0 {
			return out, nil
		}
		if int64(len(out))+int64(header.Original) > maxChunkSize {
			return nil, errTooLarge
		}
		end := n + int(header.Stored)
		plain, ok := header.expand(data[n:end])
		if !ok {
			return nil, errDamagedLZ4
		}
		out, data = append(out, plain...), data[end:]
	}
}

func (h lz4Header) expand(stored []byte) (plain []byte, ok bool) {
	plain = stored
	if h.Token>>4 != lz4MethodRaw {
		plain = make([]byte, h.Original)
		n, err := lz4.UncompressBlock(stored, plain)
		if err != nil {
			return nil, false
		}
		plain = plain[:n]
	}
	return plain, len(plain) == int(h.Original) && xxHash32(plain, lz4ChecksumSeed)&lz4ChecksumMask == h.Checksum
}

// xxHash32 is written out because the LZ4 module's own takes no seed.
func xxHash32(data []byte, seed uint32) uint32 {
	const p1, p2, p3, p4, p5 = 2654435761, 2246822519, 3266489917, 668265263, 374761393
	size, hash := uint32(len(data)), seed+p5
	if size >= 16 {
		lanes := [4]uint32{seed + p1 + p2, seed + p2, seed, seed - p1}
		for ; len(data) >= 16; data = data[16:] {
			for i := range lanes {
				lanes[i] = bits.RotateLeft32(lanes[i]+binary.LittleEndian.Uint32(data[4*i:])*p2, 13) * p1
			}
		}
		hash = 0
		for i, turn := range [4]int{1, 7, 12, 18} {
			hash += bits.RotateLeft32(lanes[i], turn)
		}
	}
	hash += size
	for ; len(data) >= 4; data = data[4:] {
		hash = bits.RotateLeft32(hash+binary.LittleEndian.Uint32(data)*p3, 17) * p4
	}
	for _, b := range data {
		hash = bits.RotateLeft32(hash+uint32(b)*p5, 11) * p1
	}
	hash = (hash ^ hash>>15) * p2
	hash = (hash ^ hash>>13) * p3
	return hash ^ hash>>16
}
