package sweep

import (
	"strings"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

type panicsAt int

func (p panicsAt) Run(i int, _ int32) (int32, error) {
	if i == int(p) {
		panic("oops")
	}
	return 0, nil
}

func TestPanicFailsItsChunk(t *testing.T) {
	d := world.Dimension{Height: 16}
	w := world.New(d, 0, world.Repeat(world.NewChunk(d), world.Recipe{}))
	plan := Plan{Chunks: []geom.ChunkPos{{X: 0}, {X: 1}, {X: 2}, {X: 9}}, Jobs: 4}
	result := Chunks(t.Context(), w, plan, func(*world.World) panicsAt { return 1 })
	if result.Done != 2 || result.Err == nil || !strings.Contains(result.Err.Error(), "oops") {
		t.Errorf("got %d chunks and %v, want 2 and the panic", result.Done, result.Err)
	}
}
