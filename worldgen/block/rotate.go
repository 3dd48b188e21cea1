package block

import (
	"slices"
	"strings"

	"hzsh/worldgen/geom"
)

// Rotate returns s as it stands in a structure that is turned by r.
func (s State) Rotate(r geom.Rotation) State {
	// These two have a property for each side, but the game gives them no rule to turn by.
	if f := s.Family(); f == FamilyFire || f == FamilyChorusPlant {
		return s
	}
	for range r {
		s = s.quarterTurn()
	}
	return s
}

func (s State) quarterTurn() State {
	turned := s
	for _, p := range s.Block().Properties() {
		switch p {
		case Facing, HorizontalFacing, hopperFacing:
			turned = turned.WithDirection(p, s.Direction(p).Clockwise())
		case rotation:
			turned = turned.withIndex(p, (s.index(p)+4)%16)
		case Axis, portalAxis, straightTrack, curvedTrack, orientation:
			turned = turned.withTurnedWords(p)
		default:
			if next, isSide := turnedWords[p.name]; isSide {
				turned = turned.withIndex(s.Block().Property(next), s.index(p))
			}
		}
	}
	return turned
}

var turnedWords = map[string]string{"north": "east", "east": "south", "south": "west", "west": "north", "x": "z", "z": "x"}

// withTurnedWords turns a value that is spelled with directions or axes, such as ascending_north.
func (s State) withTurnedWords(p *Property) State {
	words := strings.Split(s.Value(p), "_")
	for i, word := range words {
		if next, ok := turnedWords[word]; ok {
			words[i] = next
		}
	}
	if turned, ok := s.WithValue(p, strings.Join(words, "_")); ok {
		return turned
	}
	// A track has two ends and one spelling: north_east turns into south_east, not east_south.
	slices.Reverse(words)
	s, _ = s.WithValue(p, strings.Join(words, "_"))
	return s
}
