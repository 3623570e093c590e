package deal

import "testing"

func cardsOf(text string) (cards Cards) {
	if !cards.Read([]byte(text)) {
		panic("not cards: " + text)
	}
	return cards
}

func TestReadCards(t *testing.T) {
	for text, want := range map[string]string{"": "", "as 10D": "AsTd", "As,Td": "AsTd", "X XX 2c": "????2c", "A??s": "????"} {
		if cards := cardsOf(text); string(cards.Append(nil)) != want {
			t.Errorf("%q: got %s, want %s", text, cards.Append(nil), want)
		}
	}
	for _, text := range []string{"A", "10", "1s", "Az", "As-Kd", "2c3c4c5c6c7c8c9c", "2c3c4c5c6c7c8cX"} {
		if new(Cards).Read([]byte(text)) {
			t.Errorf("%q is taken for cards", text)
		}
	}
}

func TestPartsOfCards(t *testing.T) {
	cards := cardsOf("AsKd??")
	first, all := cards.Part(0, 2), cards.Part(0, 9)
	if string(first.Append(nil)) != "AsKd" || all != cards || cards.Known() || !first.Known() {
		t.Errorf("got %s and %s", first.Append(nil), all.Append(nil))
	}
	for text, want := range map[string]bool{"": true, "Kd??": true, "Ad": false} {
		if other := cardsOf(text); first.Includes(&other) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestDiscard(t *testing.T) {
	for _, c := range []struct {
		held, card, want string
		ok               bool
	}{
		{"AsKd2c", "Kd", "As2c", true},
		{"As??2c", "Kd", "As2c", true},
		{"AsKd2c", "??", "????", true},
		{"AsKd", "2c", "AsKd", false},
		{"", "??", "", false},
	} {
		cards, card := cardsOf(c.held), cardsOf(c.card)
		if ok := cards.discard(card.cards[0], card.hidden[0]); ok != c.ok || string(cards.Append(nil)) != c.want {
			t.Errorf("%s without %s: got %s, %v", c.held, c.card, cards.Append(nil), ok)
		}
	}
}
