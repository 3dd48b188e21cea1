package upgrade

import (
	"math"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// These fields went before 26.3, or belong to what hzsh does not decode.
var (
	otherFlags = strings.Fields(`force_dirt replace required ultrawarm natural piglin_safe respawn_anchor_works bed_works has_raids
		aquifers_enabled disable_mob_generation ore_veins_enabled add_surface_depth replace_current_music
		use_expansion_hack is_beached overgrown vines can_be_cold replace_with_blackstone`)
	otherNumbers = strings.Fields("tries xz_spread y_spread weight spread_width spread_height max_height probability catalyst_chance")
)

// convertScalars reads numbers and booleans as the game did before 1.20.5, when
// either could stand for the other: a number was true unless its low byte was
// 0, and a boolean was 1 or 0.
func (u *upgrader) convertScalars(n *node) {
	if isModded(n) {
		return // a mod's fields may mean anything
	}
	for _, item := range n.Items {
		u.convertScalars(item)
	}
	for _, m := range n.Members {
		switch value := m.Value; {
		case m.Key == "Properties", m.Key == "block_entity_modifier": // text, and the author's own NBT
		case value.Is(jsontree.Number) && (slices.Contains(otherFlags, m.Key) || u.stack.FieldKind(m.Key) == jsontree.Bool):
			number, _ := floatOf(value)
			replace(value, boolean(math.Mod(math.Trunc(number), 256) != 0))
		case value.Is(jsontree.Bool) && (slices.Contains(otherNumbers, m.Key) || u.stack.FieldKind(m.Key) == jsontree.Number):
			number := integer(0)
			if isBool(value, true) {
				number = integer(1)
			}
			replace(value, number)
		default:
			u.convertScalars(value)
		}
	}
}
