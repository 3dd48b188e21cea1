package block

import "hzsh/worldgen/geom"

// traits is a set of yes-or-no facts about a state.
type traits uint16

const (
	air traits = 1 << iota
	liquid
	replaceable
	legacySolid
	blocksMotion
	occludes
	dynamic
	entity
	flammable
	collides
	reachesTop
	raised // its collision shape stays clear of the underside, although its outline does not
	stony
	wooden

	solid  = legacySolid | blocksMotion
	opaque = solid | occludes
)

func (s State) hasTrait(t traits) bool { return states[s].traits&t != 0 }

// IsAir reports whether s is air, cave air or void air.
func (s State) IsAir() bool { return s.hasTrait(air) }

// Liquid reports whether s is water, lava or a bubble column. A waterlogged block is not liquid.
func (s State) Liquid() bool { return s.hasTrait(liquid) }

// Replaceable reports whether placing a block may overwrite s, as it may grass or water.
func (s State) Replaceable() bool { return s.hasTrait(replaceable) }

// Solid is the game's old, loose notion that the solid predicate tests. Signs
// and cobwebs are solid; carpets and snow layers are not.
func (s State) Solid() bool { return s.hasTrait(legacySolid) }

// BlocksMotion reports whether s counts as an obstacle. Heightmaps ask a tag instead.
func (s State) BlocksMotion() bool { return s.hasTrait(blocksMotion) }

// CanOcclude reports whether s hides what lies behind its shape.
func (s State) CanOcclude() bool { return s.hasTrait(occludes) }

// SolidRender reports whether s is drawn as a full, opaque cube.
func (s State) SolidRender() bool { return s.hasTrait(occludes) && states[s].full == allFaces }

// OccludesFace reports whether s hides the whole of its neighbour's face toward d.
func (s State) OccludesFace(d geom.Direction) bool { return s.CanOcclude() && s.Sturdy(d) }

// DynamicShape reports whether the game works out s's shape anew at each query.
// The faces given here are those with no block entity, at x = 0, z = 0.
func (s State) DynamicShape() bool { return s.hasTrait(dynamic) }

// Flammable reports whether fire can spread to s. It cannot to a waterlogged block.
func (s State) Flammable() bool { return s.hasTrait(flammable) && !s.Bool(Waterlogged) }

// Sturdy reports whether the whole of s's face toward d gives support.
func (s State) Sturdy(d geom.Direction) bool { return states[s].full.has(d) }

// SturdyCenter reports whether the middle of s's face toward d gives support, as a torch needs.
func (s State) SturdyCenter(d geom.Direction) bool { return states[s].center.has(d) }

// SturdyRigid reports whether the rim of s's face toward d gives support, as a rail needs.
func (s State) SturdyRigid(d geom.Direction) bool { return states[s].rigid.has(d) }

// HasCollision reports whether any part of s stops an entity.
func (s State) HasCollision() bool { return s.hasTrait(collides) }

// HasTopCollision reports whether any part of s's collision shape lies in its top face.
func (s State) HasTopCollision() bool { return s.hasTrait(reachesTop) }

// FullCollisionFace reports whether s's collision shape covers its face toward
// d. Leaves have such faces without being sturdy; soul sand is the reverse.
func (s State) FullCollisionFace(d geom.Direction) bool { return states[s].collision.has(d) }

// FullCollision reports whether s's collision shape is the whole cube.
func (s State) FullCollision() bool { return states[s].collision == allFaces }

// CoversPost reports whether the underside of s's collision shape covers the
// two by two pixels in the middle, where the post of a wall below would be.
func (s State) CoversPost() bool {
	if s.Family() == FamilyFenceGate {
		return s.HasCollision()
	}
	return s.HasCollision() && !s.hasTrait(raised) && (s.FullCollisionFace(geom.Down) || s.SturdyCenter(geom.Down))
}

// CoversArm reports whether that underside covers the strip from the middle to
// the edge toward d, where the arm of a wall below would be.
func (s State) CoversArm(d geom.Direction) bool {
	if s.Family() == FamilyFenceGate {
		return s.CoversPost() && s.Direction(HorizontalFacing).Axis() != d.Axis()
	}
	return s.FullCollisionFace(geom.Down) || s.CoversPost() && s.SturdyCenter(d)
}

// Stony reports whether a note block on top of s sounds as it does on stone.
func (s State) Stony() bool { return s.hasTrait(stony) }

// Wooden reports whether a note block on top of s sounds as it does on wood.
func (s State) Wooden() bool { return s.hasTrait(wooden) }
