package nbt

import (
	"bytes"
	"compress/gzip"
	"reflect"
	"strings"
	"testing"
)

func everyKind() Compound {
	return Compound{
		"byte": Byte(-1), "short": Short(-2), "int": Int(-3), "long": Long(-4),
		"float": Float(0.5), "double": Double(-1.25), "a key": String("é\x00😀"),
		"bytes": ByteArray{1, 255}, "ints": IntArray{-1}, "longs": LongArray{1 << 40},
		"empty": List{EmptyKind: KindShort},
		"mixed": ListOf[Tag](Int(1), Compound{"": Byte(2)}, Compound{"x": ListOf(String("y"))}),
	}
}

func TestGzipRoundTrip(t *testing.T) {
	var file bytes.Buffer
	if err := WriteGzip(&file, "root", everyKind()); err != nil {
		t.Fatal(err)
	}
	got, err := ReadGzip(&file)
	if err != nil || !reflect.DeepEqual(got, everyKind()) {
		t.Errorf("got %v, %v, want %v", got, err, everyKind())
	}
}

// Specified: the bytes follow from the format and from java.io.DataOutput.
func TestEncode(t *testing.T) {
	for _, test := range []struct {
		tree Compound
		want string
	}{
		{Compound{"b": Byte(2), "a": Short(1)}, "\x02\x00\x01a\x00\x01\x01\x00\x01b\x02"},
		{Compound{"s": String("\x00😀")}, "\x08\x00\x01s\x00\x08\xc0\x80\xed\xa0\xbd\xed\xb8\x80"},
		{Compound{"l": ListOf[Tag](Byte(7), Compound{})}, "\x09\x00\x01l\x0a\x00\x00\x00\x02\x01\x00\x00\x07\x00\x00"},
	} {
		got, err := Encode("", test.tree)
		if want := "\x0a\x00\x00" + test.want + "\x00"; err != nil || string(got) != want {
			t.Errorf("%v: got %q, %v, want %q", test.tree, got, err, want)
		}
	}
}

func TestEncodeRefusesWhatCannotBeRead(t *testing.T) {
	cycle := Compound{}
	cycle["self"] = cycle
	for want, tree := range map[string]Compound{
		"nest deeper":           cycle,
		"string of 65536 bytes": {"s": String(strings.Repeat("x", 1<<16))},
	} {
		if _, err := Encode("", tree); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestString(t *testing.T) {
	const want = `{"a key":"é\x00😀",byte:-1b,bytes:[B;1b,-1b],double:-1.25d,empty:[],float:0.5f,int:-3,` +
		`ints:[I;-1],long:-4L,longs:[L;1099511627776L],mixed:[1,{"":2b},{x:["y"]}],short:-2s}`
	if got := everyKind().String(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestGetters(t *testing.T) {
	c := everyKind()
	if got := c.Int("byte") + c.Int("long") + c.Int("float") + c.Compound("absent").Int("x"); got != -5 {
		t.Errorf("got sum %d, want -5", got)
	}
	if _, err := Need[List](c, "int"); err == nil || err.Error() != "int: got int, want list" {
		t.Errorf("got error %v for the wrong kind", err)
	}
}

var badInputs = map[string]string{
	"ends early":            "\x0a\x00\x00\x03\x00\x01a\x00",
	"got int at the root":   "\x03\x00\x00\x00\x00\x00\x00",
	"got kind 13":           "\x0a\x00\x00\x0d\x00\x00\x00",
	"got end":               "\x0a\x00\x00\x09\x00\x00\x00\x00\x00\x00\x01\x00",
	"got length -1":         "\x0a\x00\x00\x07\x00\x00\xff\xff\xff\xff\x00",
	"got length 2147483647": "\x0a\x00\x00\x0c\x00\x00\x7f\xff\xff\xff\x00",
	"not in modified UTF-8": "\x0a\x00\x00\x08\x00\x00\x00\x01\xe0\x00",
	"nest deeper":           strings.Repeat("\x0a\x00\x00", 600),
}

func TestDecodeErrors(t *testing.T) {
	for want, data := range badInputs {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestBombs(t *testing.T) {
	for want, zeros := range map[string]int{"MiB of memory": 1 << 25, "MiB of NBT": MaxSize} {
		var file bytes.Buffer
		deflated, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
		deflated.Write([]byte("\x0a\x00\x00\x09\x00\x00\x0a\x01\xff\xff\xff")) // a list of empty compounds
		deflated.Write(make([]byte, zeros))
		deflated.Close()
		if _, err := ReadGzip(&file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	seed, _ := Encode("", everyKind())
	f.Add(seed)
	for _, data := range badInputs {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tree, err := Decode(data)
		if err != nil {
			return
		}
		encoded, err := Encode("", tree)
		if err != nil {
			t.Fatal(err)
		}
		again, err := Decode(encoded)
		if err != nil || again.String() != tree.String() {
			t.Errorf("got %v, %v after a round trip, want %v", again, err, tree)
		}
	})
}
