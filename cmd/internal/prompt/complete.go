package prompt

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/cmd/internal/display"
	"github.com/houserule-lang/houserule/lang"
)

// complete offers endings for the word before the cursor, whose position counts characters.
func (p *Prompt) complete(line string, position int) (head string, offers []string, tail string) {
	runes := []rune(line)
	before := string(runes[:position])
	head, offers = p.offer(before, position == len(runes))
	return head, inOneCase(before[len(head):], offers), string(runes[position:])
}

// inOneCase makes offers agree on how the typed letters are spelled. The editor replaces those
// with what the offers share, so it would otherwise rub them out.
func inOneCase(typed string, offers []string) []string {
	if same := slices.DeleteFunc(slices.Clone(offers), func(offer string) bool { return !strings.HasPrefix(offer, typed) }); len(same) > 0 {
		return same
	}
	letters := utf8.RuneCountInString(typed)
	for i, offer := range offers {
		offers[i] = string([]rune(offers[0])[:letters]) + string([]rune(offer)[letters:])
	}
	return offers
}

func (p *Prompt) offer(before string, atEnd bool) (head string, offers []string) {
	if isCommand(before) {
		typed := strings.TrimLeftFunc(before, unicode.IsSpace)
		name, argument, spaced := strings.Cut(typed, " ")
		if !spaced {
			return strings.TrimSuffix(before, typed), starting(commandNames(), typed, " ")
		}
		if c, _ := findCommand(name[1:]); c.offers != nil {
			argument = strings.TrimLeft(argument, " ")
			return strings.TrimSuffix(before, argument), starting(c.offers(p, argument), argument, "")
		}
	}
	head = strings.TrimRightFunc(before, inName)
	word := before[len(head):]
	switch {
	case word == "" && !strings.HasSuffix(head, "."):
		// A tab in pasted text is space.
		return before, []string{" "}
	case strings.HasSuffix(head, ".") && !strings.HasSuffix(head, ".."):
		return head, starting(p.memberNames(), word, "")
	case strings.TrimSpace(head) == "" && atEnd:
		// A character who starts a line is about to act.
		actors := starting(append(p.characterWords(), "everyone"), word, ": ")
		return head, append(actors, starting(p.names(), word, "")...)
	}
	return head, starting(append(p.characterWords(), p.names()...), word, "")
}

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_'
}

// starting returns the names that begin in some way, in any case, each with an ending.
func starting(names []string, begun, ending string) (matches []string) {
	for _, name := range names {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(begun)) && name == display.Printable(name) {
			matches = append(matches, name+ending)
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// names lists all that an expression can name, but for characters.
func (p *Prompt) names() []string {
	names := slices.Concat(lang.Keywords(), p.session.Lets())
	for _, entry := range p.session.Rules().Describe().All() {
		if entry.Kind != "character" {
			names = append(names, entry.Name)
		}
		if entry.Kind == "choice" || entry.Kind == "ladder" {
			names = append(names, entry.Options...)
		}
	}
	return names
}

// memberNames lists what may follow a dot: the parts of a result, and what a character has or can do.
func (p *Prompt) memberNames() []string {
	names := []string{"outcome", "succeeded", "roll", "modifier", "total", "target", "margin"}
	about := p.session.Rules().Describe()
	for _, entry := range slices.Concat(about.Fields, about.Checks) {
		names = append(names, entry.Name)
		for _, show := range entry.Shows {
			names = append(names, show.Name)
		}
	}
	return names
}

func (p *Prompt) characterNames(string) (names []string) {
	for _, character := range p.session.Rules().Characters() {
		names = append(names, character.Name())
	}
	return names
}

// characterWords spells the characters' names as an expression does.
func (p *Prompt) characterWords() []string {
	names := p.characterNames("")
	for i, name := range names {
		names[i] = strings.NewReplacer(" ", "_", "-", "_").Replace(name)
	}
	return names
}

func (p *Prompt) rulesetNames(begun string) []string {
	files := slices.DeleteFunc(p.fileNames(begun), func(name string) bool {
		return !strings.HasSuffix(name, ".rules") && !strings.HasSuffix(name, "/")
	})
	return append(files, bundled.Names()...)
}

func (*Prompt) fileNames(begun string) (names []string) {
	folder, start := filepath.Split(begun)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that cannot be read has nothing to offer
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' && start == "":
		case entry.IsDir():
			names = append(names, folder+name+"/")
		default:
			names = append(names, folder+name)
		}
	}
	return names
}
