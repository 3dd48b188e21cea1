package block_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// perState is a field that holds one value for all of a block's states, or one for each.
type perState[T any] []T

func (p *perState[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]T)(p))
}

func (p perState[T]) at(i int) T { return p[i%len(p)] }

type recordedBlock struct {
	Name         string
	First        int `json:"first_state"`
	Default      int `json:"default_state"`
	Properties   [][2]any
	Air, Liquid  bool
	Replaceable  bool
	BlocksMotion bool  `json:"blocks_motion"`
	CanOcclude   bool  `json:"can_occlude"`
	DynamicShape bool  `json:"dynamic_shape"`
	Emission     int32 `json:"default_light_emission"`
	Opacity      int32 `json:"default_light_opacity"`

	Fluid            perState[string]
	Solid, Collision perState[int]
	SolidRender      perState[int] `json:"solid_render"`
	CollisionFaces   perState[int] `json:"collision_full_faces"`
	Full             perState[int] `json:"sturdy_full"`
	Center           perState[int] `json:"sturdy_center"`
	Rigid            perState[int] `json:"sturdy_rigid"`
}

// box is x0, y0, z0, x1, y1, z1.
type box [6]float64

// Recorded: the game's block report, merged with dumps of its flags and shapes.
// Every state is compared, and there are no exceptions.
func TestTableAgreesWithTheGame(t *testing.T) {
	data, err := os.ReadFile(reference.Path(t, "vanilla/block_facts.json"))
	if err != nil {
		t.Fatal(err)
	}
	var recorded struct {
		Shapes [][]box
		Blocks []recordedBlock
	}
	if err := json.Unmarshal(data, &recorded); err != nil {
		t.Fatal(err)
	}
	if got, want := len(block.All()), len(recorded.Blocks); got != want {
		t.Errorf("got %d blocks, want %d", got, want)
	}
	compared := 0
	for _, want := range recorded.Blocks {
		b, ok := block.Lookup(want.Name)
		if !ok {
			t.Errorf("%s is missing", want.Name)
			continue
		}
		var properties [][2]any
		for _, p := range b.Properties() {
			properties = append(properties, [2]any{p.Name(), p.Values()})
		}
		if got, want := fmt.Sprint(properties), fmt.Sprint(want.Properties); got != want {
			t.Errorf("%s: got properties %s, want %s", b, got, want)
			continue
		}
		states := slices.Collect(b.States())
		if want := states[want.Default-want.First]; b.Default() != want {
			t.Errorf("got default %s, want %s", b.Default(), want)
		}
		if s := b.Default(); s.Emission() != want.Emission || s.Opacity() != want.Opacity {
			t.Errorf("%s: got emission %d and opacity %d, want %d and %d", s, s.Emission(), s.Opacity(), want.Emission, want.Opacity)
		}
		for i, s := range states {
			compareState(t, s, &want, i, recorded.Shapes[want.Collision.at(i)])
			compared++
		}
	}
	if compared != block.StateCount {
		t.Errorf("compared %d states, want %d", compared, block.StateCount)
	}
}

func compareState(t *testing.T, s block.State, want *recordedBlock, i int, collision []box) {
	for _, c := range []struct {
		fact      string
		got, want any
	}{
		{"name", s.Block().Name(), want.Name},
		{"air", s.IsAir(), want.Air},
		{"liquid", s.Liquid(), want.Liquid},
		{"replaceable", s.Replaceable(), want.Replaceable},
		{"blocks motion", s.BlocksMotion(), want.BlocksMotion},
		{"can occlude", s.CanOcclude(), want.CanOcclude},
		{"dynamic shape", s.DynamicShape(), want.DynamicShape},
		{"solid", s.Solid(), want.Solid.at(i) == 1},
		{"solid render", s.SolidRender(), want.SolidRender.at(i) == 1},
		{"fluid", recordedFluid(s.Fluid()), want.Fluid.at(i)},
		{"collision", s.HasCollision(), len(collision) > 0},
		{"full collision", s.FullCollision(), slices.Equal(collision, []box{{0, 0, 0, 1, 1, 1}})},
		{"top collision", s.HasTopCollision(), slices.ContainsFunc(collision, func(b box) bool { return b[1] < 1 && b[4] >= 1 })},
		{"covers a post", s.CoversPost(), coversBelow(collision, 7, 9, 7, 9)},
		{"covers a north arm", s.CoversArm(geom.North), coversBelow(collision, 7, 9, 0, 9)},
		{"covers a south arm", s.CoversArm(geom.South), coversBelow(collision, 7, 9, 7, 16)},
		{"covers a west arm", s.CoversArm(geom.West), coversBelow(collision, 0, 9, 7, 9)},
		{"covers an east arm", s.CoversArm(geom.East), coversBelow(collision, 7, 16, 7, 9)},
		{"collision faces", mask(s.FullCollisionFace), want.CollisionFaces.at(i)},
		{"sturdy faces", mask(s.Sturdy), want.Full.at(i)},
		{"centre faces", mask(s.SturdyCenter), want.Center.at(i)},
		{"rigid faces", mask(s.SturdyRigid), want.Rigid.at(i)},
	} {
		if c.got != c.want {
			t.Errorf("%s: %s: got %v, want %v", s, c.fact, c.got, c.want)
		}
	}
}

// coversBelow reports whether the boxes cover a rectangle of the underside, in
// sixteenths. It tries the middle of each quarter of a pixel.
func coversBelow(boxes []box, x0, x1, z0, z1 float64) bool {
	for x := x0 + 0.25; x < x1; x += 0.5 {
		for z := z0 + 0.25; z < z1; z += 0.5 {
			covers := func(b box) bool { return b[1] <= 0 && b[0] < x/16 && x/16 < b[3] && b[2] < z/16 && z/16 < b[5] }
			if !slices.ContainsFunc(boxes, covers) {
				return false
			}
		}
	}
	return true
}

func mask(has func(geom.Direction) bool) int {
	bits := 0
	for _, d := range geom.Directions {
		if has(d) {
			bits |= 1 << d
		}
	}
	return bits
}

func recordedFluid(f block.FluidState) string {
	if f.IsEmpty() {
		return ""
	}
	text := fmt.Sprintf("%s:%d", strings.TrimPrefix(f.Fluid().String(), "minecraft:"), f.Amount())
	if f.Falling() {
		text += ":falling"
	}
	return text
}
