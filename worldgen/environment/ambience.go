package environment

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A Sound is the id of one of the game's sound events, or an object that names a resource pack's sound.
type Sound struct {
	event  string
	direct *directSound
}

type directSound struct {
	SoundID dated.Name `doc:"A sound of the game or of a resource pack."`
	Range   *float32   `default:"null" lenient:"true" doc:"How far it is heard."`
}

// Decode implements codec.Leaf.
func (s *Sound) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	id := resource.Split(n.Text)
	switch {
	case n.Kind == jsontree.Object:
		d.Value(&s.direct, n, nil)
	case id.Namespace == resource.Minecraft && upgrade.IsOtherSound(id.Path):
		s.event, _ = d.ID(n)
	case id.Namespace != resource.Minecraft && !dated.HasMods(d):
		d.Fail(n, &codec.Problem{
			Code: codec.InvalidValue, Message: "got " + n.Describe() + ", want a sound event of the game's: a pack cannot add one",
			Fix: `for a resource pack's sound, write {"sound_id": ` + n.Describe() + "}",
		})
	default:
		s.event, _ = soundscapes.decode(d, n)
	}
}

// Encode implements codec.Leaf.
func (s *Sound) Encode(e *codec.Encoder) *jsontree.Node {
	if s.direct != nil {
		return e.Value(*s.direct)
	}
	return jsontree.NewString(s.event)
}

// Shape implements codec.Leaf.
func (*Sound) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: `sound event's id, or {"sound_id": ...}`}
}

// Mood is a sound that builds up in the dark.
type Mood struct {
	Sound             Sound   `doc:"What is played."`
	TickDelay         int32   `doc:"The ticks of darkness before it plays."`
	BlockSearchExtent int32   `doc:"How far from the player darkness counts."`
	Offset            float64 `doc:"How much further off it sounds."`
}

// An Addition is a sound that plays now and then.
type Addition struct {
	Sound      Sound   `doc:"What is played."`
	TickChance float64 `doc:"The chance that it starts in a tick."`
}

// Music is a track, and the silence between two playings of it.
type Music struct {
	Sound               Sound      `doc:"What is played."`
	MinDelay            int32      `doc:"The fewest ticks before it plays."`
	MaxDelay            int32      `doc:"The most."`
	ReplaceCurrentMusic dated.Flag `default:"false" doc:"Whether it cuts other music off."`
}

// Keys implements dated.Keyed.
func (Music) Keys() dated.Keys {
	return dated.Keys{{Name: "replace_current_music", RequiredUntil: dated.V1_21_11}}
}

type backgroundMusic struct {
	Default    *dated.Record[Music] `default:"null" doc:"What plays unless one of the others does."`
	Creative   *dated.Record[Music] `default:"null" doc:"What plays in creative mode."`
	Underwater *dated.Record[Music] `default:"null" doc:"What plays under water."`
}

type ambientSounds struct {
	Loop      *Sound     `default:"null" doc:"What plays all the time."`
	Mood      *Mood      `default:"null" doc:"What plays in the dark."`
	Additions *additions `default:"null" doc:"What plays now and then."`
}

// additions is a list, or one standing for a list.
type additions []Addition

func (a *additions) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if n.Kind != jsontree.Array {
		n = jsontree.NewArray(n)
	}
	d.Value((*[]Addition)(a), n, f)
}

func (a *additions) Encode(e *codec.Encoder) *jsontree.Node {
	if len(*a) == 1 {
		return e.Value((*a)[0])
	}
	return e.Value([]Addition(*a))
}

func (*additions) Shape(s *codec.Schema, f *codec.Field) codec.Shape {
	return codec.ShapeOf[[]Addition](s, f)
}

// A Particle is a type of particle with its options, which are kept as they were written.
type Particle struct{ dated.Kept }

// Decode implements codec.Leaf.
func (p *Particle) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	p.Node = n
	if kind := n.Get("type"); kind != nil {
		d.At("type", func() { particleTypes.decode(d, kind) })
	} else {
		d.Want(n, `a particle: {"type": ...}`)
	}
}

// Shape implements codec.Leaf.
func (*Particle) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: "particle"} }

type ambientParticle struct {
	Particle    Particle `doc:"What floats in the air."`
	Probability float32  `range:"0..1" doc:"The chance for each block that is tried."`
}
