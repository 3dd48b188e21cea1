package main

import (
	"bytes"
	"os/exec"
	"testing"

	"hzsh/testdata/reference"
)

// BenchmarkPlace times a whole process that loads the game's data and places an ore.
func BenchmarkPlace(b *testing.B) {
	vanilla := reference.Path(b, "vanilla/26.3")
	for _, world := range []string{"generated", "stone"} {
		b.Run(world, func(b *testing.B) {
			for b.Loop() {
				out, err := exec.Command("hzsh", "place", "minecraft:ore_diamond", "--vanilla", vanilla, "--world", world).Output()
				if err != nil || !bytes.Contains(out, []byte("diamond_ore")) {
					b.Fatalf("got %q, %v", out, err)
				}
			}
		})
	}
}
