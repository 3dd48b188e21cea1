package builtins

import (
	"math/rand/v2"
	"strings"
	"testing"

	"hzsh/lang/internal/source"
	"hzsh/lang/interp"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

// examples is how many definitions of each type are tried, from the seeds 0 up.
const examples = 12

// eachType runs check for every type of the families, in a session that has what the inventor's samples name.
func eachType(t *testing.T, families []*codec.Family, check func(*testing.T, *Session, *codec.Type)) {
	s := NewSession(Config{Data: workspace.Options{Vanilla: "none", Packs: []string{"../../testdata/packs/moorland", "../../testdata/packs/ruins"}}})
	for _, f := range families {
		for _, typ := range f.Types {
			t.Run(f.Module+"."+typ.Name, func(t *testing.T) { check(t, s, typ) })
		}
	}
}

func TestDefinitionsRoundTrip(t *testing.T) {
	eachType(t, datapack.Schema.Families, func(t *testing.T, s *Session, typ *codec.Type) {
		generated := inventor{codec: s.packsInUse().Codec()}.definitions(typ)
		for seed := range examples {
			def := generated.Example(seed)
			if back := throughJSON(t, s, def); !codec.Equal(back, def) {
				t.Fatalf("seed %d: its JSON decodes as\n%v\nwant\n%v", seed, definition{back}, definition{def})
			}
			source := definition{def}.String()
			rebuilt, err := s.Eval(t.Context(), interp.Script{Name: "printed", Source: source})
			if back, ok := rebuilt.(definition); err != nil || !ok || !codec.Equal(back.def, def) {
				t.Fatalf("seed %d: it prints as\n%s\nwhich gives %v, %v", seed, source, rebuilt, err)
			}
		}
	})
}

// TestArithmeticSurvivesPrinting breaks lines at several widths, since each way to break a sum has its own brackets.
func TestArithmeticSurvivesPrinting(t *testing.T) {
	s := NewSession(Config{Data: workspace.Options{Vanilla: "none"}})
	eval := func(text string) codec.Definition {
		result, err := s.Eval(t.Context(), interp.Script{Name: "sum", Source: text})
		if err != nil {
			t.Fatalf("%v, in\n%s", err, text)
		}
		return result.(definition).def
	}
	pick := rand.New(rand.NewPCG(1, 2))
	forms := []string{
		"densities.add(@, @)", "densities.sub(@, @)", "densities.mul(@, @)", "densities.div(@, @)", "densities.negate(@)",
		"densities.abs(@)", "densities.floor(@, multiple=@)", "densities.beardifier()", "2", "-0.0",
	}
	var invent func(levels int) string
	invent = func(levels int) string {
		form := forms[pick.IntN(len(forms))]
		for levels == 0 && strings.Contains(form, "@") {
			form = forms[pick.IntN(len(forms))]
		}
		for strings.Contains(form, "@") {
			form = strings.Replace(form, "@", invent(levels-1), 1)
		}
		return form
	}
	for range 300 {
		def := eval("densities.sub(" + invent(4) + ", " + invent(3) + ")")
		for _, columns := range []int{10, 60, 1000} {
			if text := source.Of(def, columns); !codec.Equal(eval(text), def) {
				t.Fatalf("got another function from\n%s\nwant\n%s", text, source.Of(def, 1000))
			}
		}
	}
}

func throughJSON(t *testing.T, s *Session, def codec.Definition) codec.Definition {
	t.Helper()
	encoded, err := codec.Encode(def)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := jsontree.Parse("encoded", encoded.Marshal())
	if err != nil {
		t.Fatal(err)
	}
	back, err := s.packsInUse().Codec().Decode(def.Meta().Type().Family, parsed)
	if err != nil {
		t.Fatalf("%v, in %s", err, encoded.Compact())
	}
	return back
}

func TestSamplesStayInBounds(t *testing.T) {
	eachType(t, []*codec.Family{value.Ints, value.Floats}, func(t *testing.T, s *Session, typ *codec.Type) {
		generated := inventor{codec: s.packsInUse().Codec()}.definitions(typ).Filter(keepsItsBounds)
		for seed := range 10 * examples {
			def, rand := generated.Example(seed), random.NewXoroshiro(int64(seed))
			for range 50 {
				var got, low, high float64
				if rand.Attempt(func() { got, low, high = sampleWithBounds(def, rand) }) == nil && (got < low || got > high) {
					t.Fatalf("%v: got %v, want %v to %v", definition{def}, got, low, high)
				}
			}
		}
	})
}

func sampleWithBounds(def codec.Definition, rand *random.Stream) (sample, low, high float64) {
	if provider, ok := def.(value.Int); ok {
		l, h := provider.Bounds()
		return float64(provider.Sample(rand)), float64(l), float64(h)
	}
	l, h := def.(value.Float).Bounds()
	return float64(def.(value.Float).Sample(rand)), float64(l), float64(h)
}

// keepsItsBounds is false for the two providers that leave their bounds in the game too:
// a clamp that misses its source, and a float trapezoid with a negative plateau.
func keepsItsBounds(def codec.Definition) bool {
	keeps := true
	codec.Walk(def, func(part codec.Definition) bool {
		if provider, ok := part.(value.Int); ok {
			low, high := provider.Bounds()
			keeps = keeps && low <= high
		} else if part.Meta().Type().Name == "trapezoid" {
			keeps = !strings.HasPrefix(codec.Attributes(part)[2].Value.Text, "-")
		}
		return keeps
	})
	return keeps
}

func TestDeclarationsAreDocumented(t *testing.T) {
	var check func(t *testing.T, fields []*codec.Field)
	check = func(t *testing.T, fields []*codec.Field) {
		for _, f := range fields {
			if !strings.HasSuffix(f.Doc, ".") {
				t.Errorf("%s: got the doc %q, want a sentence", f.Name, f.Doc)
			}
			check(t, datapack.Schema.Shape(f).Fields)
		}
	}
	eachType(t, datapack.Schema.Families, func(t *testing.T, _ *Session, typ *codec.Type) {
		if !strings.HasSuffix(typ.Doc, ".") {
			t.Errorf("got the doc %q, want a sentence", typ.Doc)
		}
		check(t, typ.Fields())
	})
}

// TestDefaultsAreCanonical leaves out every optional field, at any depth. A
// default that is not spelled as the encoder spells it would be written back.
func TestDefaultsAreCanonical(t *testing.T) {
	var check func(t *testing.T, fields []*codec.Field, encoded *jsontree.Node)
	check = func(t *testing.T, fields []*codec.Field, encoded *jsontree.Node) {
		for _, item := range encoded.Items {
			check(t, fields, item)
		}
		if entry := encoded.Get("data"); encoded.Get("weight") != nil {
			encoded = entry
		}
		for _, f := range fields {
			if n := encoded.Get(f.Name); n != nil && f.Required() {
				check(t, datapack.Schema.Shape(f).Fields, n)
			} else if n != nil && f.Name != "max_dist" && f.Name != "preset" {
				t.Errorf("%s: got the default %s, want %s", f.Name, f.Default.Compact(), n.Compact())
			}
		}
	}
	eachType(t, datapack.Schema.Families, func(t *testing.T, s *Session, typ *codec.Type) {
		generated := inventor{codec: s.packsInUse().Codec(), plain: true}.definitions(typ)
		for seed := range 4 {
			encoded, err := codec.Encode(generated.Example(seed))
			if err != nil {
				t.Fatal(err)
			}
			check(t, typ.Fields(), encoded)
		}
	})
}
