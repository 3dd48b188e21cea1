package trace

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hzsh/runtime/output"
)

const (
	linesFormat = 1
	maxLine     = 1 << 25 // bytes; a modifier may give a million positions
	maxNodes    = 1 << 21
	maxDepth    = 1 << 11
)

// A header is the first line of a file. Another implementation may leave it out.
type header struct {
	Format  int    `json:"format"`
	Kinds   []Kind `json:"kinds,omitzero"`
	Dropped int64  `json:"dropped,omitzero"`
}

// Save writes the trace as JSON Lines: a header, and then each node in order.
func (t *Trace) Save(to output.Target) error {
	return to.Write(func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(header{linesFormat, t.Holds, t.Dropped})
		for i := 0; i < len(t.Nodes) && err == nil; i++ {
			err = encoder.Encode(t.Nodes[i])
		}
		return err
	})
}

// Load reads what Save wrote, or what another implementation wrote in its likeness.
func Load(host fs.FS, path string) (*Trace, error) {
	file, err := host.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	t, line, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	return t, nil
}

func read(r io.Reader) (t *Trace, line int, err error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator)))
	lines.Buffer(nil, maxLine)
	reader := reader{Trace: new(Trace)}
	for line = 1; lines.Scan(); line++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		if err := reader.take(lines.Bytes()); err != nil {
			return nil, line, err
		}
	}
	if err = lines.Err(); err == nil && !reader.headed && reader.Nodes == nil {
		err = errors.New("got no events, want a JSON object on each line")
	}
	return reader.Trace, line, err
}

type reader struct {
	*Trace
	headed bool
	open   []container // outermost first
}

// A container is a node that later ones may be inside of, with its depth in the
// file. A file that was filtered has gaps in its depths, which the tree closes.
type container struct {
	node  *Node
	depth int
}

func (r *reader) take(text []byte) error {
	var line struct {
		header
		Node
		Pos []int32 `json:"pos"` // an array would take any length
	}
	if err := json.Unmarshal(text, &line); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			key := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
			return fmt.Errorf("got an unexpected %s%s", mismatch.Value, prefixed(" for ", key))
		}
		return err
	}
	if line.Format != 0 && line.Kind == "" && r.Nodes == nil && !r.headed {
		return r.head(line.header)
	}
	if len(line.Pos) == len(Point{}) {
		line.Node.Pos = new(Point(line.Pos))
	} else if line.Pos != nil {
		return fmt.Errorf("got the pos %v, want [x, y, z]", line.Pos)
	}
	return r.node(new(line.Node))
}

func (r *reader) head(h header) (err error) {
	if h.Format != linesFormat {
		return fmt.Errorf("got format %d, want %d", h.Format, linesFormat)
	}
	r.headed = true
	r.Holds = h.Kinds
	r.Dropped = h.Dropped
	for _, kind := range h.Kinds {
		err = errors.Join(err, kind.check())
	}
	return err
}

func (r *reader) node(n *Node) error {
	if err := n.Kind.check(); err != nil {
		return err
	}
	if len(r.Nodes) == maxNodes || n.Depth < 0 || n.Depth > maxDepth {
		return fmt.Errorf("the trace goes past the limit of %d events, or of depths from 0 to %d", maxNodes, maxDepth)
	}
	if !r.headed && !slices.Contains(r.Holds, n.Kind) {
		r.Holds = append(r.Holds, n.Kind)
	}
	for len(r.open) > 0 && r.open[len(r.open)-1].depth >= n.Depth {
		r.open = r.open[:len(r.open)-1]
	}
	var parent *Node
	if len(r.open) > 0 {
		parent = r.open[len(r.open)-1].node
	}
	if n.Kind.contains() {
		r.open = append(r.open, container{n, n.Depth})
	}
	r.add(n, parent)
	return nil
}

// contains reports whether nodes of the kind have others inside them.
func (k Kind) contains() bool { return slices.Index(allKinds, k) <= slices.Index(allKinds, Provider) }
