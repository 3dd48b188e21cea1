package notation

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
)

// Area is the chunks between two corners, both included.
type Area struct{ Min, Max geom.ChunkPos }

type posSyntax struct {
	X lexer.Token `parser:"@Word ','"`
	Y lexer.Token `parser:"@Word ','"`
	Z lexer.Token `parser:"@Word"`
}

type chunkSyntax struct {
	X lexer.Token `parser:"@Word ','"`
	Z lexer.Token `parser:"@Word"`
}

type rangeSyntax struct {
	First lexer.Token `parser:"@Word"`
	Last  lexer.Token `parser:"('..' @Word)?"`
}

type areaSyntax struct {
	X rangeSyntax `parser:"@@ ','"`
	Z rangeSyntax `parser:"@@"`
}

const numberWord = `[-+]?\d+`

var (
	posGrammar   = newGrammar[posSyntax](numberWord)
	chunkGrammar = newGrammar[chunkSyntax](numberWord)
	rangeGrammar = newGrammar[rangeSyntax](numberWord)
	areaGrammar  = newGrammar[areaSyntax](numberWord)
)

// ParsePos parses a block position: "8,64,-8".
func ParsePos(text string) (geom.Pos, error) {
	return parse(posGrammar, text, "X,Y,Z such as 8,64,-8", func(s *posSyntax) (geom.Pos, *fault) {
		x, badX := integer[int32](s.X, math.MinInt32, math.MaxInt32)
		y, badY := integer[int32](s.Y, math.MinInt32, math.MaxInt32)
		z, badZ := integer[int32](s.Z, math.MinInt32, math.MaxInt32)
		return geom.Pos{X: x, Y: y, Z: z}, cmp.Or(badX, badY, badZ)
	})
}

// ParseChunk parses a chunk position: "3,-2".
func ParseChunk(text string) (geom.ChunkPos, error) {
	return parse(chunkGrammar, text, "X,Z such as 3,-2", func(s *chunkSyntax) (geom.ChunkPos, *fault) {
		x, badX := integer(s.X, geom.MinChunk, geom.MaxChunk)
		z, badZ := integer(s.Z, geom.MinChunk, geom.MaxChunk)
		return geom.ChunkPos{X: x, Z: z}, cmp.Or(badX, badZ)
	})
}

// ParseArea parses a range of chunks along x and one along z: "-4..3,-4..3".
// A single number stands for a range of one.
func ParseArea(text string) (Area, error) {
	return parse(areaGrammar, text, "an area such as -4..3,-4..3", func(s *areaSyntax) (Area, *fault) {
		var area Area
		var badX, badZ *fault
		area.Min.X, area.Max.X, badX = bounds(&s.X, geom.MinChunk, geom.MaxChunk)
		area.Min.Z, area.Max.Z, badZ = bounds(&s.Z, geom.MinChunk, geom.MaxChunk)
		return area, cmp.Or(badX, badZ)
	})
}

// ParseChunks parses a number of chunks, "64", or an area.
func ParseChunks(text string) (survey.Chunks, error) {
	if strings.Contains(text, ",") {
		area, err := ParseArea(text)
		return survey.ChunksBetween(area.Min, area.Max), err
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		if chunks, err := survey.NumberOfChunks(n); err == nil {
			return chunks, nil
		}
	}
	return survey.Chunks{}, survey.NotChunks(fmt.Sprintf("%.40q", text))
}

// ParseSeeds parses a range of seeds, "1..24", or a single one.
func ParseSeeds(text string) (survey.Seeds, error) {
	return parse(rangeGrammar, text, "a range such as 1..24", func(s *rangeSyntax) (survey.Seeds, *fault) {
		first, last, bad := bounds[int64](s, math.MinInt64, math.MaxInt64)
		return survey.Seeds{First: first, Last: last}, bad
	})
}

func bounds[I int32 | int64](s *rangeSyntax, least, most I) (first, last I, bad *fault) {
	if first, bad = integer(s.First, least, most); bad != nil || s.Last.Value == "" {
		return first, first, bad
	}
	last, bad = integer(s.Last, first, most)
	return first, last, bad
}
