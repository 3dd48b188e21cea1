package geom

import "testing"

// Specified: where a template's cell lands under each rotation.
func TestRotation(t *testing.T) {
	for r, want := range map[Rotation]Pos{None: {1, 5, 2}, Clockwise90: {-2, 5, 1}, Half: {-1, 5, -2}, CounterClockwise90: {2, 5, -1}} {
		if got := r.Pos(Pos{1, 5, 2}); got != want {
			t.Errorf("%s: got %s, want %s", r, got, want)
		}
		for _, d := range Directions {
			if got, want := r.Direction(d).Step(), r.Pos(d.Step()); got != want {
				t.Errorf("%s of %s: got step %s, want %s", r, d, got, want)
			}
		}
	}
}
