package upgrade

import "hzsh/worldgen/jsontree"

// axes is the set of coordinates that a density function depends on.
type axes uint8

const (
	horizontal axes = 1 << iota // x or z
	vertical
	unknownAxes // it holds a mod's type, a missing id or a cycle, so it may depend on any
)

// axesOf works out the axes of a function of any version, through its ids.
func (s *Survey) axesOf(n *node) axes {
	if f := s.named(n); f != nil {
		return f.axes
	}
	return axesFrom(n, s.axesOf)
}

// axesFrom works out the axes of n from those of its inputs. An id has unknown ones.
func axesFrom(n *node, axesOf func(*node) axes) axes {
	if n.Is(jsontree.String) || isModded(n) {
		return unknownAxes
	}
	found := ownAxes(n)
	for _, input := range inputsOf(n) {
		found |= axesOf(input)
	}
	kind := typeOf(n)
	if kind == "flat_cache" || kind == "find_top_surface" || kind == "slice" && nameOf(n.Get("axis")) == "y" {
		found &^= vertical
	}
	return found
}

// ownAxes leaves out what n has from its inputs.
func ownAxes(n *node) (found axes) {
	switch typeOf(n) {
	case "noise", "shifted_noise":
		if scale, _ := floatOf(n.Get("xz_scale")); scale != 0 {
			found |= horizontal
		}
		if scale, _ := floatOf(n.Get("y_scale")); scale != 0 {
			found |= vertical
		}
	case "gradient":
		if nameOf(n.Get("axis")) == "y" {
			return vertical
		}
		return horizontal
	case "y_clamped_gradient":
		return vertical
	case "shift_a", "shift_b", "end_islands", "end_outer_islands", "blend_alpha", "blend_offset":
		return horizontal
	case "shift", "old_blended_noise", "weird_scaled_sampler", "distance_to_point", "beardifier":
		return horizontal | vertical
	}
	return found
}
