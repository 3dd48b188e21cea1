package random

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"hzsh/worldgen/geom"
)

// SetSeed restarts the generator from seed. Counters carry on.
//
// Only the innermost stream forgets its spare Gaussian. A worldgen stream keeps
// its own, so one left over by a feature goes to the next feature that asks.
func (s *Stream) SetSeed(seed int64) {
	root := s.root
	if root.kind == Xoroshiro {
		root.state = seedXoroshiro(seed)
	} else {
		root.state = seedLegacy(seed)
	}
	root.hasSpare = false
}

// SetDecorationSeed seeds s for the chunk whose lowest corner is the block
// (x, z), and returns that seed for [Stream.SetFeatureSeed].
func (s *Stream) SetDecorationSeed(worldSeed int64, x, z int32) int64 {
	s.SetSeed(worldSeed)
	perX := s.long() | 1
	perZ := s.long() | 1
	seed := (int64(x)*perX + int64(z)*perZ) ^ worldSeed
	s.SetSeed(seed)
	return seed
}

// SetFeatureSeed seeds s for the placed feature with that index in that step.
func (s *Stream) SetFeatureSeed(decorationSeed int64, index, step int32) {
	s.SetSeed(decorationSeed + int64(index) + int64(10000*step))
}

// SetLargeFeatureSeed seeds s for a chunk as carvers and structures do.
func (s *Stream) SetLargeFeatureSeed(worldSeed int64, chunkX, chunkZ int32) {
	s.SetSeed(worldSeed)
	perX := s.long()
	perZ := s.long()
	s.SetSeed((int64(chunkX) * perX) ^ (int64(chunkZ) * perZ) ^ worldSeed)
}

// SetSaltedSeed seeds s for a cell of the grid on which structures are spread.
func (s *Stream) SetSaltedSeed(worldSeed int64, x, z, salt int32) {
	s.SetSeed(int64(x)*341873128712 + int64(z)*132897987541 + worldSeed + int64(salt))
}

// SlimeChunkSeed returns the seed of the legacy stream whose first IntN(10) is
// 0 in a slime chunk. The game's salt is 987234911. Three of the four products
// wrap at 32 bits, as they do there.
func SlimeChunkSeed(worldSeed int64, chunkX, chunkZ int32, salt int64) int64 {
	fromX := int64(chunkX*chunkX*4987142) + int64(chunkX*5947611)
	fromZ := int64(chunkZ*chunkZ)*4392871 + int64(chunkZ*389711)
	return (worldSeed + fromX + fromZ) ^ salt
}

// PositionSeed is the game's hash of a block position. The product with x wraps
// at 32 bits, and the one with z does not.
func PositionSeed(p geom.Pos) int64 {
	seed := int64(p.X*3129871) ^ int64(p.Z)*116129781 ^ int64(p.Y)
	return (seed*seed*42317861 + seed*11) >> 16
}

// SeedFromText reads a world seed as the game does. Space around it is ignored;
// then it is a 64-bit decimal number, or else any text, which is hashed.
func SeedFromText(text string) int64 {
	text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
	if seed, err := strconv.ParseInt(text, 10, 64); err == nil {
		return seed
	}
	return int64(hashCode(text))
}

// hashCode is Java's String.hashCode, which runs over UTF-16 code units.
func hashCode(text string) int32 {
	var hash int32
	for _, unit := range utf16.Encode([]rune(text)) {
		hash = 31*hash + int32(unit)
	}
	return hash
}
