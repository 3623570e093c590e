package dialect

import (
	"strings"
	"unicode"
)

// A pattern is literal text and fields. Case does not matter, a space stands for any
// number of spaces or none, and a line may end with a full stop.
type pattern []token

type token struct {
	field       field
	literal     string
	first, last byte // These are the literal's outer letters, in lower case. They are 0 for a field.
}

type field uint8

const (
	literalField field = iota
	playerField        // the name of someone in a seat
	seatField          // a seat's number, a colon, and the name of its player
	amountField
	cardsField // one or more lists in brackets
	allInField // nothing, or words that say that a player can bet no more
	idField    // letters, digits and hyphens
	wordsField // up to three words, as few as will do
	textField  // anything, as little as will do
	nameField  // anything, as much as will do
)

var fields = map[string]field{
	"player": playerField, "seat": seatField, "amount": amountField, "cards": cardsField,
	"all-in": allInField, "id": idField, "words": wordsField, "text": textField, "name": nameField,
}

func compile(text string) (tokens pattern) {
	for text != "" {
		literal, rest, hasField := strings.Cut(text, "{")
		if literal != "" {
			tokens = append(tokens, literalToken(literal))
		}
		name, rest, _ := strings.Cut(rest, "}")
		if text = rest; hasField {
			if fields[name] == literalField {
				panic("no field " + name)
			}
			tokens = append(tokens, token{field: fields[name]})
		}
	}
	return tokens
}

func literalToken(literal string) token {
	t := token{literal: literal}
	if trimmed := strings.Trim(literal, " "); trimmed != "" {
		t.first, t.last = trimmed[0]|0x20, trimmed[len(trimmed)-1]|0x20
	}
	return t
}

type compiledRule struct {
	pattern pattern
	action  func(*parser)
	// A line can match only if its signature has these bits under this mask.
	signature, mask uint64
}

func compileRule(tokens pattern, action func(*parser)) compiledRule {
	signature, mask := signatureOf(tokens[0].literal)
	return compiledRule{tokens, action, signature, mask}
}

// signatureOf packs the first eight letters and digits of a text, in lower case. That is the
// same for all spellings that a pattern treats as equal, and spares a line most rules.
func signatureOf[T string | []byte](text T) (signature, mask uint64) {
	shift := 0
	for i := 0; i < len(text) && shift < 64; i++ {
		if char := signatureChars[text[i]]; char != 0 {
			signature, shift = signature|uint64(char)<<shift, shift+8
		}
	}
	return signature, 1<<shift - 1
}

var signatureChars = func() (chars [256]byte) {
	for _, char := range []byte("abcdefghijklmnopqrstuvwxyz0123456789") {
		chars[char], chars[unicode.ToUpper(rune(char))] = char, char
	}
	return chars
}()

// A ruleIndex has the rules that could match a line, by the first letter of its signature.
type ruleIndex [32][]compiledRule

func (index *ruleIndex) add(r compiledRule) {
	for key := range index {
		if r.mask == 0 || r.signature%uint64(len(index)) == uint64(key) {
			index[key] = append(index[key], r)
		}
	}
}

func (index *ruleIndex) rulesFor(signature uint64) []compiledRule {
	return index[signature%uint64(len(index))]
}

// A section is the rules for one part of a deal.
type section struct {
	afterName ruleIndex // These rules begin with {player}, which is cut from their patterns.
	others    ruleIndex
}

func (s *section) add(rules []rule) {
	for _, r := range rules {
		if tokens := compile(r.pattern); tokens[0].field == playerField {
			s.afterName.add(compileRule(tokens[1:], r.action))
		} else {
			s.others.add(compileRule(tokens, r.action))
		}
	}
}
