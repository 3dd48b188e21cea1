package suggest

import (
	"slices"
	"strings"
	"testing"
)

func TestClosest(t *testing.T) {
	known := []string{"minecraft:ore_diamond", "lab:ore_diamond", "minecraft:ore_gold", "lab:heath", "lab:ore_golds", "#minecraft:logs", "seed", "bat", "cat", "x"}
	reversed := slices.Clone(known)
	slices.Reverse(reversed)
	for word, want := range map[string]string{
		"ore_diamnd":              "minecraft:ore_diamond",
		"lab:ore_diamnd":          "lab:ore_diamond",
		"minecraft:heath":         "lab:heath",
		"lab:ore_gold":            "lab:ore_golds",
		"Ore_Gold":                "minecraft:ore_gold",
		"#log":                    "#minecraft:logs",
		"sede":                    "seed",
		"hat":                     "bat",
		"y":                       "",
		"":                        "",
		"minecraft:tree":          "",
		strings.Repeat("a", 1000): "",
	} {
		for _, names := range [][]string{known, reversed} {
			if got := Closest(word, names); got != want {
				t.Errorf("Closest(%q) = %q, want %q", word, got, want)
			}
		}
	}
}

func TestHint(t *testing.T) {
	if got, want := Hint("sed", []string{"seed"}), "; did you mean seed?"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Hint("chunk", []string{"seed"}); got != "" {
		t.Errorf("got %q, want no hint", got)
	}
}
