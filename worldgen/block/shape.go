package block

import "hzsh/worldgen/geom"

// faces is a set of a block's faces.
type faces uint8

const (
	noFaces   faces = 0
	underside faces = 1 << geom.Down
	topFace   faces = 1 << geom.Up
	bothEnds        = underside | topFace
	allFaces  faces = 1<<6 - 1
	sideFaces       = allFaces &^ bothEnds
)

func face(d geom.Direction) faces { return 1 << d }

func (f faces) has(d geom.Direction) bool { return f>>(d&7)&1 != 0 }

// when returns f if the condition holds, and no faces otherwise.
func (f faces) when(condition bool) faces {
	if condition {
		return f
	}
	return noFaces
}

// shape is as much of a state's geometry as generation asks about.
type shape struct {
	collision           faces // covered by the collision shape
	full, center, rigid faces // sturdy in each of the three senses
	traits              traits
}

// flush is a body that fills the given faces and only touches the others.
func flush(f faces) shape {
	return shape{collision: f, full: f, rigid: f, traits: collides}.centered(f)
}

// post is a body that fills no face, but covers the middle of the given ones.
func post(f faces) shape { return flush(noFaces).centered(f) }

func (s shape) centered(f faces) shape {
	s.center |= f
	if f.has(geom.Up) {
		return s.tall()
	}
	return s
}

// tall marks a body that reaches the top face somewhere.
func (s shape) tall() shape {
	s.traits |= reachesTop
	return s
}

func (s shape) rimmed() shape {
	s.rigid |= topFace
	return s.tall()
}

// A shapeRule gives the shape of each state of a kind.
type shapeRule func(State) shape

func always(s shape) shapeRule { return func(State) shape { return s } }

var (
	bodiless    = always(shape{})
	fullCube    = always(flush(allFaces))
	flat        = always(flush(underside))                     // a layer on the floor
	squat       = always(flush(underside).centered(sideFaces)) // high enough to hold a lever at its side
	standing    = always(post(underside))
	upright     = always(post(bothEnds))
	floating    = always(post(noFaces))
	canopy      = always(flush(topFace))
	foliage     = always(shape{collision: allFaces, traits: collides}.tall())
	basin       = always(post(noFaces).rimmed())
	shrub       = always(flush(topFace).centered(underside))
	stalk       = always(post(noFaces).tall())
	bin         = always(flush(allFaces &^ topFace).rimmed())
	chorusBloom = always(shape{collision: allFaces, center: underside, traits: collides}.tall())

	// Entities sink into soul sand and mud, yet blocks rest on them as on a cube.
	sinking = always(shape{collision: underside, full: allFaces, center: allFaces, rigid: allFaces, traits: collides})
)

// onlyIf gives s to the states that meet a condition, and no body to the others.
func (s shape) onlyIf(condition bool) shape {
	if condition {
		return s
	}
	return shape{}
}

// halfFace is the face that stairs or a closed trapdoor lie against.
func halfFace(s State) faces {
	if s.Value(StairsHalf) == "top" {
		return topFace
	}
	return underside
}

// connections returns the sides toward which a fence, pane, wall or chorus plant reaches.
func connections(s State) faces {
	var f faces
	for _, d := range geom.Directions {
		f |= face(d).when(s.Bool(Side(d)) || d.Horizontal() && s.index(WallSide(d)) > 0)
	}
	return f
}

func stairsShape(s State) shape {
	back, f := s.Direction(HorizontalFacing), halfFace(s)
	switch s.Value(StairsShape) {
	case "straight":
		f |= face(back)
	case "inner_left":
		f |= face(back) | face(back.CounterClockwise())
	case "inner_right":
		f |= face(back) | face(back.Clockwise())
	}
	return flush(f).tall()
}

func slabShape(s State) shape {
	switch s.Value(SlabType) {
	case "top":
		return flush(topFace)
	case "bottom":
		return flush(underside)
	}
	return flush(allFaces)
}

func fenceShape(s State) shape { return post(bothEnds | connections(s)) }

func wallShape(s State) shape { return fenceShape(s).onlyIf(connections(s) != noFaces) }

// resinWallShape differs because the game declares every other wall solid
// outright, and leaves this one to be judged by its body.
func resinWallShape(s State) shape {
	body := wallShape(s)
	if body.traits&collides != 0 {
		body.traits |= legacySolid
	}
	return body
}

func gateShape(s State) shape { return post(topFace).onlyIf(!s.Bool(open)) }

// backedShape is a panel against the face opposite the one it looks out of.
func backedShape(s State) shape { return flush(face(s.Direction(HorizontalFacing).Opposite())).tall() }

func doorShape(s State) shape {
	facing := s.Direction(HorizontalFacing)
	switch {
	case !s.Bool(open):
		return backedShape(s)
	case s.Value(hinge) == "left":
		return flush(face(facing.CounterClockwise())).tall()
	}
	return flush(face(facing.Clockwise())).tall()
}

func trapdoorShape(s State) shape {
	if s.Bool(open) {
		return backedShape(s)
	}
	return flush(halfFace(s))
}

func chestShape(s State) shape {
	facing, half := s.Direction(HorizontalFacing), s.Value(chestType)
	return post(underside | face(facing.Clockwise()).when(half == "left") | face(facing.CounterClockwise()).when(half == "right"))
}

// hangingSignShape is a thin board when square to the grid and a wide box otherwise. Neither collides.
func hangingSignShape(s State) shape {
	return shape{center: underside | topFace.when(s.Int(rotation)%4 != 0)}
}

// snowShape collides one layer lower than it supports.
func snowShape(s State) shape {
	layers := s.Int(Layers)
	support := underside | allFaces.when(layers == 8)
	body := shape{full: support, center: support | sideFaces.when(layers >= 5), rigid: support}
	if layers > 1 {
		body.collision, body.traits = underside, collides
	}
	return body
}

func pistonShape(s State) shape {
	facing := s.Direction(Facing)
	switch {
	case !s.Bool(Extended):
		return flush(allFaces)
	case facing == geom.Down:
		return flush(topFace)
	}
	return flush(face(facing.Opposite())).centered(allFaces &^ face(facing))
}

func pistonHeadShape(s State) shape {
	facing := s.Direction(Facing)
	return flush(face(facing)).centered(bothEnds.when(!facing.Horizontal())).tall()
}

func chainShape(s State) shape { return post(bothEnds.when(s.Value(Axis) == "y")) }

func rodShape(s State) shape { return post(bothEnds.when(!s.Direction(Facing).Horizontal())) }

func clusterShape(s State) shape { return post(bothEnds & face(s.Direction(Facing).Opposite())) }

func speleothemShape(s State) shape {
	switch s.Value(Thickness) {
	case "tip":
		return post(face(s.Direction(VerticalDirection).Opposite()))
	case "base": // shifted by position; at x = 0, z = 0 it touches two sides
		return post(bothEnds | face(geom.North) | face(geom.West))
	}
	return post(bothEnds)
}

func bellShape(s State) shape {
	if s.Value(BellAttachment) == "floor" {
		across := s.Direction(HorizontalFacing).Clockwise()
		return post(bothEnds | face(across) | face(across.Opposite()))
	}
	return post(topFace.when(s.Value(BellAttachment) == "ceiling"))
}

// grindstoneShape offers its wheel on the side away from its legs.
func grindstoneShape(s State) shape {
	switch s.Value(AttachFace) {
	case "floor":
		return post(topFace)
	case "ceiling":
		return post(underside).tall()
	}
	return post(noFaces)
}

func hopperShape(s State) shape {
	return post(underside & face(s.Direction(hopperFacing))).rimmed()
}

func portalFrameShape(s State) shape {
	return flush(underside).centered(sideFaces | topFace.when(s.Bool(eye)))
}

func cakeShape(s State) shape { return post(underside.when(s.Int(bites) <= 3)) }

func lanternShape(s State) shape { return post(underside.when(!s.Bool(Hanging))) }

func chorusShape(s State) shape { return post(bothEnds & connections(s)) }

func pitcherShape(s State) shape { return post(underside).onlyIf(s.Value(Half) == "lower") }

func dripleafShape(s State) shape { return post(noFaces).onlyIf(s.Value(tilt) != "full") }

func mossyCarpetShape(s State) shape { return flush(underside).onlyIf(s.Bool(Bottom)) }
