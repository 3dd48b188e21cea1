package chart

import (
	"image"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
)

// Specified: the expected values are worked out from the maps that the tests make.

func plainMap(side int) Map {
	return Map{
		Corner: image.Pt(-130, 1990), Spacing: 2, Side: side,
		Spots: slices.Repeat([]Spot{{Color: paper, Letter: '.'}}, side*side),
		Keys:  slices.Repeat([]Key{{Spot: Spot{Color: paper, Letter: '.'}, Label: "some_long_name_of_a_biome", Figure: "1.0%"}}, 60),
	}
}

func TestTicksAreRoundAndInPlace(t *testing.T) {
	got := plainMap(100).ticks(-130, 400, 100) // two pixels a block
	if want := []tick{{"-100", 60}, {"-50", 160}, {"0", 260}, {"50", 360}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALoneMarkSurvivesShrinking(t *testing.T) {
	for _, i := range []int{0, 499, 250*500 + 251, 500*500 - 1} {
		m := plainMap(500)
		m.Spots[i] = Spot{Letter: '#', Rank: 1}
		if n := strings.Count(strings.Join(m.Lines(console.Screen{}), ""), "#"); n != 1 {
			t.Errorf("got spot %d drawn %d times, want once", i, n)
		}
	}
}

func TestAMapFitsItsScreenAndKeepsItsLegend(t *testing.T) {
	for _, screen := range []console.Screen{{}, {Columns: 40, Rows: 10}, {Columns: 80, Rows: 24, Color: true}, {Columns: 250, Rows: 70, Color: true}} {
		lines := plainMap(160).Lines(screen)
		columns, _ := screen.Size()
		for _, line := range lines {
			if console.Width(line) > columns {
				t.Errorf("%+v: got a line of %d columns", screen, console.Width(line))
			}
		}
		if n := strings.Count(strings.Join(lines, ""), "some_long_name"); n != 60 {
			t.Errorf("%+v: got %d keys, want 60", screen, n)
		}
	}
}
