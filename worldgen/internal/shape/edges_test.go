package shape_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

var voxelBox = geom.Between(scenetest.Here, scenetest.Here).Grow(1, 2, 3)

func voxels(paths string) *shape.Voxels {
	var v shape.Voxels
	v.Reset(voxelBox)
	for path := range strings.FieldsSeq(paths) {
		v.Add(scenetest.Pos(path))
	}
	return &v
}

func TestVoxels(t *testing.T) {
	v := voxels("here east east.east")
	for path, want := range map[string]bool{"here": true, "east": true, "east.east": false, "west.up": false} {
		if got := v.Has(scenetest.Pos(path)); got != want {
			t.Errorf("%s: got %t, want %t", path, got, want)
		}
	}
	v.Reset(voxelBox)
	if v.Has(scenetest.Here) {
		t.Error("Reset kept a position")
	}
}

func TestFacesAreVisitedInTheGamesOrder(t *testing.T) {
	var reads []world.Event
	r := scenetest.Region(t, "", scenetest.Record(world.OnRead, &reads))
	shape.UpdateEdges(r, world.Updated, voxels("here up east south"))
	// Each face reads the block behind it and then the one in front, which is listed here.
	want := strings.Fields(`
		north south.south  up.north up.south  east.north east.south
		down up.up  east.down east.up  south.down south.up
		west east.east  south.west south.east  up.west up.east`)
	var got []geom.Pos
	for pair := range slices.Chunk(reads, 2) {
		got = append(got, pair[1].Pos)
	}
	if !slices.EqualFunc(got, want, func(p geom.Pos, path string) bool { return p == scenetest.Pos(path) }) {
		t.Errorf("got %v, want %v from %s", got, want, scenetest.Here)
	}
}

// The sweeps work on words of bits, so shapes must also straddle their ends.
func TestEveryExposedFaceIsVisitedOnce(t *testing.T) {
	stream := random.NewXoroshiro(1)
	var built shape.Voxels
	for range 50 {
		x := stream.IntN(70)
		y := stream.IntN(6)
		z := stream.IntN(6)
		box := geom.Between(scenetest.Here, scenetest.Here.Offset(x, y, z))
		built.Reset(box)
		for p := range box.All() {
			if stream.IntN(4) > 0 {
				built.Add(p)
			}
		}
		var reads []world.Event
		shape.UpdateEdges(scenetest.Region(t, "", scenetest.Record(world.OnRead, &reads)), world.Updated, &built)
		got, want := map[[2]geom.Pos]int{}, map[[2]geom.Pos]int{}
		for pair := range slices.Chunk(reads, 2) {
			got[[2]geom.Pos{pair[0].Pos, pair[1].Pos}]++
		}
		for p := range box.All() {
			for _, d := range geom.Directions {
				if built.Has(p) && !built.Has(p.Side(d)) {
					want[[2]geom.Pos{p, p.Side(d)}] = 1
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("box %v: got %d faces, want %d, each once", box, len(got), len(want))
		}
	}
}

func TestEdgesChangeBothSides(t *testing.T) {
	var events []world.Event
	r := scenetest.Region(t, "here:oak_fence east:oak_fence down:grass_block[snowy=true] up:oak_leaves up.up:poppy",
		scenetest.Record(world.OnWrite|world.OnEffect, &events))
	shape.UpdateEdges(r, world.Updated, voxels("here up"))
	write := func(path, state string) world.Event {
		return world.Event{Pos: scenetest.Pos(path), State: scenetest.State(state), Flags: world.Quiet}
	}
	want := []world.Event{
		{Pos: scenetest.Pos("up"), Subject: "minecraft:oak_leaves"},
		write("down", "grass_block"), write("up.up", "air"),
		write("here", "oak_fence[east=true]"), write("east", "oak_fence[west=true]"),
	}
	if !slices.EqualFunc(events, want, func(a, b world.Event) bool {
		return a.Pos == b.Pos && a.State == b.State && a.Flags == b.Flags && a.Subject == b.Subject
	}) {
		t.Errorf("got %v, want %v", events, want)
	}
}

// BenchmarkOakEdges takes a fresh world every so often, as ticks pile up in a chunk.
func BenchmarkOakEdges(b *testing.B) {
	const treesPerChunk = 20
	var (
		r     *world.Region
		built shape.Voxels
		box   = geom.Between(scenetest.Here.Offset(-2, 0, -2), scenetest.Here.Offset(2, 5, 2))
		oak   = map[geom.Pos]block.State{}
		cells []geom.Pos
	)
	for p := range box.All() {
		switch o := p.Sub(scenetest.Here); {
		case o.X == 0 && o.Z == 0 && o.Y < 5:
			oak[p], cells = block.MustState("oak_log"), append(cells, p)
		case o.Y == 2, o.Y == 3, o.Y > 3 && max(o.X, -o.X, o.Z, -o.Z) < 2:
			oak[p], cells = block.MustState("oak_leaves"), append(cells, p)
		}
	}
	for i := 0; b.Loop(); i++ {
		if i%treesPerChunk == 0 {
			b.StopTimer()
			r = scenetest.Region(b, "", world.Options{})
			for p, s := range oak {
				r.Set(p, s, world.Settled)
			}
			b.StartTimer()
		}
		built.Reset(box)
		for _, p := range cells {
			built.Add(p)
		}
		shape.UpdateEdges(r, world.Updated, &built)
	}
}
