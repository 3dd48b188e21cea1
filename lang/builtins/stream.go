package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// A stream is a source of random numbers.
type stream struct {
	bind.Opaque
	rand   *random.Stream
	region *region // if it was handed to a custom function
	made   *step   // the call of the streams module that made it, if one did
}

func (s *stream) Type() string                             { return "stream" }
func (s *stream) AttrNames() []string                      { return streamClass.AttrNames() }
func (s *stream) Attr(name string) (starlark.Value, error) { return streamClass.Attr(s, name) }

func (s *stream) String() string {
	return fmt.Sprintf("<%s stream after %d draws>", s.rand.Kind(), s.rand.Draws())
}

// drawing returns what draw makes. After a bad bound it returns the error, and
// the stream stands where the game's would: at the draw that failed.
func (s *stream) drawing(draw func(*random.Stream) starlark.Value) (starlark.Value, error) {
	var result starlark.Value
	err := s.rand.Attempt(func() { result = draw(s.rand) })
	if err == nil && s.region != nil && !s.region.expired {
		err = s.region.context.Err()
	}
	return result, err
}

// drawMethod declares a method that takes no argument.
func drawMethod(name, doc string, draw func(*random.Stream) starlark.Value) bind.Method[*stream] {
	return bind.Method[*stream]{Name: name, Doc: doc, Do: func(s *stream, _ *bind.Call) (starlark.Value, error) {
		return s.drawing(draw)
	}}
}

var streamClass = &bind.Class[*stream]{
	Name: "stream", Mutable: true,
	Doc: "A source of random numbers. Drawing from it, or passing it to a feature, advances it.",
	Attrs: []bind.Attr[*stream]{{
		Name: "draws", Doc: "How many numbers have been drawn from it.",
		Get: func(s *stream) (starlark.Value, error) { return bind.Int(s.rand.Draws()), nil },
	}, {
		Name: "bit_requests", Doc: "The count that a worldgen stream keeps: one for each request for bits. A long or a double makes two.",
		Get: func(s *stream) (starlark.Value, error) { return bind.Int(s.rand.BitRequests()), nil },
	}},
	Methods: append([]bind.Method[*stream]{
		{
			Name: "next_int", Doc: "Draws an int.", Do: (*stream).nextInt,
			Params: []bind.Param{bind.Opt("bound", "None", "if given, the result is from 0 to bound - 1")},
		},
		{
			Name: "next_bits", Doc: "Returns the high bits of the next output, as Java's next(bits) does.", Do: (*stream).nextBits,
			Params: []bind.Param{bind.Arg("bits", "how many")},
		},
		drawMethod("next_long", "Draws a 64-bit int.", func(r *random.Stream) starlark.Value { return bind.Int(r.Long()) }),
		drawMethod("next_float", "Draws a 32-bit float, from 0 up to 1.", func(r *random.Stream) starlark.Value { return starlark.Float(r.Float()) }),
		drawMethod("next_double", "Draws a 64-bit float, from 0 up to 1.", func(r *random.Stream) starlark.Value { return starlark.Float(r.Double()) }),
		drawMethod("next_bool", "Draws True or False.", func(r *random.Stream) starlark.Value { return starlark.Bool(r.Bool()) }),
		drawMethod("next_gaussian", "Draws from the standard bell curve. Values come in pairs, and the second is kept for the next call.",
			func(r *random.Stream) starlark.Value { return starlark.Float(r.Gaussian()) }),
		{
			Name: "fork", Doc: "Returns a new stream, seeded by drawing from this one.", Returns: "stream",
			Do: func(s *stream, _ *bind.Call) (starlark.Value, error) { return &stream{rand: s.rand.Fork()}, nil },
		},
		{
			Name: "copy", Doc: "Returns a stream that will give the same numbers, and leaves this one as it is.", Returns: "stream",
			Do: func(s *stream, _ *bind.Call) (starlark.Value, error) { return &stream{rand: s.rand.Copy()}, nil },
		},
		{
			Name: "fork_positional", Doc: "Returns a factory of streams, seeded by drawing from this one.", Returns: "stream_factory",
			Do: func(s *stream, _ *bind.Call) (starlark.Value, error) {
				return streamFactory{factory: s.rand.Positional()}, nil
			},
		},
	}, seedingMethods...),
}

func (s *stream) nextInt(c *bind.Call) (starlark.Value, error) {
	var bound *int32
	if err := c.Unpack(&bound); err != nil {
		return nil, err
	}
	return s.drawing(func(r *random.Stream) starlark.Value {
		if bound == nil {
			return bind.Int(r.Int())
		}
		return bind.Int(r.IntN(*bound))
	})
}

func (s *stream) nextBits(c *bind.Call) (starlark.Value, error) {
	var bits int32
	if err := c.Unpack(&bits); err != nil {
		return nil, err
	}
	return bind.Int(s.rand.Bits(bits)), nil
}

// A streamFactory gives each position or name a stream of its own.
type streamFactory struct {
	bind.Opaque
	factory random.Positional
}

func (f streamFactory) String() string      { return "<stream factory>" }
func (f streamFactory) Type() string        { return "stream_factory" }
func (f streamFactory) AttrNames() []string { return streamFactoryClass.AttrNames() }
func (f streamFactory) Attr(name string) (starlark.Value, error) {
	return streamFactoryClass.Attr(f, name)
}

var streamFactoryClass = &bind.Class[streamFactory]{
	Name: "stream_factory",
	Doc:  "Gives each position or name a stream of its own, whatever was asked of it before.",
	Methods: []bind.Method[streamFactory]{{
		Name: "at", Doc: "Returns the stream of a position.", Returns: "stream",
		Params: []bind.Param{bind.Arg("pos", "the position")},
		Do: func(f streamFactory, c *bind.Call) (starlark.Value, error) {
			var p geom.Pos
			err := c.Unpack(&p)
			return &stream{rand: f.factory.At(p)}, err
		},
	}, {
		Name: "from_hash", Doc: "Returns the stream of a name.", Returns: "stream",
		Params: []bind.Param{bind.Arg("name", "any text")},
		Do: func(f streamFactory, c *bind.Call) (starlark.Value, error) {
			var name string
			err := c.Unpack(&name)
			return &stream{rand: f.factory.FromHash(name)}, err
		},
	}},
}
