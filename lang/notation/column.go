package notation

import (
	"cmp"
	"math"
	"strings"

	"hzsh/worldgen/geom"
)

// ParseColumn parses a block's x and z, "100,-250", as a position whose y is 0.
// It takes a whole position too, since that is what players have at hand.
func ParseColumn(text string) (geom.Pos, error) {
	if strings.Count(text, ",") == 2 {
		p, err := ParsePos(text)
		return p.AtY(0), err
	}
	return parse(chunkGrammar, text, "X,Z such as 100,-250", func(s *chunkSyntax) (geom.Pos, *fault) {
		x, badX := integer[int32](s.X, math.MinInt32, math.MaxInt32)
		z, badZ := integer[int32](s.Z, math.MinInt32, math.MaxInt32)
		return geom.Pos{X: x, Z: z}, cmp.Or(badX, badZ)
	})
}
