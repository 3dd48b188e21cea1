package climate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// Expected values: specified by the comments of Claim and Grant, and worked out here by
// measuring the distance to every entry.

func presetLayout(id string) *Layout {
	return NewLayout(&multiNoise{Preset: &Preset{Preset: id}}, Edition26_3)
}

func between(low, high float32) *Range { return &Range{ends{low, high}} }

// written returns a layout's list as the game would read it from its JSON.
func written(t *testing.T, l *Layout) *list {
	t.Helper()
	read := newList(Edition26_3)
	for _, item := range l.Encode(nil).Items {
		tree, err := jsontree.Parse("entry", item.Get("parameters").Compact())
		if err != nil {
			t.Fatal(err)
		}
		p, err := codec.DecodeValue[parameters](codec.Codec{Schema: codec.NewSchema()}, "", tree)
		if err != nil {
			t.Fatal(err)
		}
		read.add(item.Get("biome").Text, p.box())
	}
	return read
}

// nearestBiomes returns all the biomes that tie for a climate, and by how much the next one misses.
func nearestBiomes(l *list, p *point) (biomes []string, margin int64) {
	best := map[string]int64{}
	least := int64(math.MaxInt64)
	for i := range l.boxes {
		distance := l.boxes[i].distance(p)
		if old, ok := best[l.biomes[i]]; !ok || distance < old {
			best[l.biomes[i]] = distance
		}
		least = min(least, distance)
	}
	margin = math.MaxInt64
	for biome, distance := range best {
		if distance == least {
			biomes = append(biomes, biome)
		} else {
			margin = min(margin, distance-least)
		}
	}
	slices.Sort(biomes)
	return biomes, margin
}

// promised returns what some claims make of a biome at a climate, and how near that is to one of their limits.
func promised(biome string, p *point, claims []Claim) (result string, gap int64) {
	gap = math.MaxInt64
	for _, c := range claims {
		isWithin := slices.Contains(c.Replacing, biome)
		for axis, limit := range c.Limits.byAxis() {
			if limit != nil {
				s := limit.span()
				isWithin = isWithin && s.distance(p[axis]) == 0
				gap = min(gap, max(p[axis]-s.min, s.min-p[axis]), max(p[axis]-s.max, s.max-p[axis]))
			}
		}
		if isWithin {
			biome = c.Biome
		}
	}
	return biome, gap
}

func grantAll(t *testing.T, l *Layout, claims []Claim) {
	t.Helper()
	for _, c := range claims {
		if _, err := l.Grant(c); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnUnchangedListIsWrittenExactly(t *testing.T) {
	for _, id := range []string{"overworld", "nether"} {
		got, want := written(t, presetLayout(id)), (&Preset{Preset: id}).list(Edition26_3)
		if !slices.Equal(got.boxes, want.boxes) || !slices.Equal(got.biomes, want.biomes) {
			t.Errorf("%s: the written list differs from the game's", id)
		}
	}
	for q := int64(-20000); q <= 20000; q++ {
		x, err := codec.DecodeValue[float32](codec.Codec{Schema: codec.NewSchema()}, "", encodeQuantised(q))
		if err != nil || quantise(x) != q {
			t.Fatalf("%d is written as %v, which is read as %d (%v)", q, x, quantise(x), err)
		}
	}
}

func TestClaimsTakeTheirClimateAndNoOther(t *testing.T) {
	claims := []Claim{
		{"lab:a", []string{"minecraft:forest", "minecraft:plains"}, Limits{Temperature: between(-0.3, 0.1), Erosion: between(-2, 0.3)}},
		{"lab:b", []string{"minecraft:desert"}, Limits{}},
		{"lab:c", []string{"lab:a", "minecraft:ocean"}, Limits{Humidity: between(-0.05, 2)}},
	}
	layout := presetLayout("overworld")
	before := written(t, layout)
	grantAll(t, layout, claims)
	after := written(t, layout)
	r := rand.New(rand.NewPCG(1, 2))
	won := map[string]int{}
	for range 500 {
		var p point
		for axis := range p {
			p[axis] = r.Int64N(22000) - 11000
		}
		want, _ := nearestBiomes(before, &p)
		for i := range want {
			want[i], _ = promised(want[i], &p, claims)
		}
		slices.Sort(want)
		got, _ := nearestBiomes(after, &p)
		if !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("at %v: got %v, want %v", p, got, want)
		}
		won[got[0]]++
	}
	if won["lab:a"] == 0 || won["lab:b"] == 0 || won["lab:c"] == 0 {
		t.Errorf("got %v, want some climates of each new biome", won)
	}
}

// The Nether's entries are points, so its borders are kept only to within what dividePoint says.
func TestClaimsOnPoints(t *testing.T) {
	claims := []Claim{
		{"lab:a", []string{"minecraft:crimson_forest"}, Limits{Humidity: between(0.1, 2), Temperature: between(0.3, 0.7)}},
		{"lab:b", []string{"minecraft:crimson_forest", "minecraft:nether_wastes"}, Limits{Humidity: between(-0.1, 0.2)}},
		{"lab:c", []string{"minecraft:warped_forest"}, Limits{Temperature: between(-2, -0.1)}},
	}
	layout := presetLayout("nether")
	before := written(t, layout)
	grantAll(t, layout, claims)
	after := written(t, layout)
	const (
		nearLimit  = 100       // 0.01
		nearBorder = 1_000_000 // two points 0.5 apart differ by this much 0.01 from their border
	)
	won := map[string]int{}
	for x := int64(-9990); x < 10000; x += 97 {
		for y := int64(-9990); y < 10000; y += 97 {
			p := point{temperature: x, humidity: y}
			old, margin := nearestBiomes(before, &p)
			want, gap := promised(old[0], &p, claims)
			if margin < nearBorder || len(old) > 1 || gap < nearLimit {
				continue
			}
			if got, _ := nearestBiomes(after, &p); !slices.Equal(got, []string{want}) {
				t.Fatalf("at %v: got %v, want %s", p, got, want)
			}
			won[want]++
		}
	}
	if len(won) != 8 {
		t.Errorf("got %v, want the game's five biomes and the three new ones", won)
	}
}

func TestCaves(t *testing.T) {
	layout := presetLayout("overworld")
	grantAll(t, layout, []Claim{
		{Biome: "lab:dry", Limits: Limits{Depth: between(0.2, 0.9), Humidity: between(-1, -0.7)}},
		{Biome: "lab:wet", Limits: Limits{Humidity: between(0.6, 1)}},
	})
	after := written(t, layout)
	for want, p := range map[string]point{
		"lab:dry":              {depth: 5000, humidity: -8000, continentalness: 9000},
		"lab:wet":              {humidity: 8000},
		"minecraft:lush_caves": {depth: 5000, humidity: 8000},
		"minecraft:river":      {humidity: -8000},
	} {
		if got, _ := nearestBiomes(after, &p); !slices.Equal(got, []string{want}) {
			t.Errorf("at %v: got %v, want %s", p, got, want)
		}
	}
}

func TestClaimsThatAreRefused(t *testing.T) {
	_, err := presetLayout("overworld").Grant(Claim{"lab:a", []string{"minecraft:desert"}, Limits{Temperature: between(-1, 0.55)}})
	if err == nil || !strings.Contains(err.Error(), "temperature from 0.55 to 1") {
		t.Errorf("got %v, want the desert's own temperatures", err)
	}
	layout := presetLayout("nether")
	err = nil
	for i := float32(1); err == nil && i < 20; i++ {
		limit := between(-1/i, 1/i)
		_, err = layout.Grant(Claim{Biome: "lab:" + strings.Repeat("a", int(i)), Limits: Limits{limit, limit, limit, limit, nil, limit}})
	}
	if err != errTooLong {
		t.Errorf("got %v, want %v", err, errTooLong)
	}
}
