package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// A silence hides the findings of one code.
type silence struct {
	code     codec.Code
	resource *regexp.Regexp // nil for any
	pack     *datapack.Pack // whose pack.mcmeta holds it; nil for every pack
}

func (s silence) covers(f Finding) bool {
	return s.code == f.Code && (s.pack == nil || s.pack == f.pack) &&
		(s.resource == nil || s.resource.MatchString(f.Resource) || s.resource.MatchString(resource.Short(f.Resource)))
}

func parseSilences(texts []string) (silences []silence, err error) {
	for _, text := range texts {
		s, err := parseSilence(text)
		if err != nil {
			return nil, fmt.Errorf("cannot ignore %q: %w", text, err)
		}
		silences = append(silences, s)
	}
	return silences, nil
}

func parseSilence(text string) (s silence, err error) {
	code, resource, narrowed := strings.Cut(text, "=")
	if s.code = codec.Code(code); !slices.Contains(codes, s.code) {
		var known []string
		for _, code := range codes {
			known = append(known, string(code))
		}
		return s, fmt.Errorf("got %q, want the code of a finding, or CODE=RESOURCE%s", code, suggest.Hint(code, known))
	}
	if narrowed {
		s.resource, err = regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(resource), `\*`, ".*") + "$")
	}
	return s, err
}

// packSilences reads {"hzsh": {"ignore": [...]}} from each pack.mcmeta, where
// the game passes over sections that it does not know.
func (c *checker) packSilences() (silences []silence) {
	for _, pack := range c.packs() {
		complain := func(n *jsontree.Node, err error) {
			c.add(c.aboutPack(pack, Warning, &codec.Problem{Code: codec.InvalidValue, Place: n.Place, Message: err.Error()}))
		}
		list := pack.Meta.Get("hzsh").Get("ignore")
		if list == nil {
			continue
		}
		if !list.Is(jsontree.Array) {
			complain(list, fmt.Errorf(`got %s, want a list such as ["unused=lab:old/*"]`, list.Describe()))
		}
		for _, item := range list.Items {
			if s, err := parseSilence(item.Text); err != nil {
				complain(item, err)
			} else {
				s.pack = pack
				silences = append(silences, s)
			}
		}
	}
	return silences
}
