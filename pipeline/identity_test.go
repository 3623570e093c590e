package pipeline

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Each of these may change between a checkpoint and its resumption, for the reason beside it.
var harmless = map[string]string{
	"Inputs":                                 "what they list is compared",
	"Sources Records Driver":                 "a checkpoint refuses them",
	"Hands Board Dead Game Exact SpotColumn": "they are for Equity, which has no checkpoint",
	"Interval Listen AllowHost Metrics":      "they only say when and where boards are shown",
	"Terminal":                               "it decides the format, which is compared",
	"Aliases":                                "the plan adds what the file holds",
	"Kafka":                                  "its own fields are checked",
	"Output Sink MessageKey CreateTopic Summary Title":            "they are used only once all is read",
	"MaxRejects ExpectOffsets":                                    "they decide only whether the result is published",
	"Checkpoint":                                                  "it says where the identity is",
	"Memory OwnsProcess TmpDir Workers":                           "the output does not depend on them",
	"Logger Progress fs resize":                                   "they only observe, or serve tests",
	"SchemaRegistryUser SchemaRegistryPassword SchemaRegistryTLS": "they only say how to reach it",
	"Timeout TLS SASL User Password":                              "they only say how to reach the brokers",
}

func TestEveryOptionIsInTheIdentityOrHarmless(t *testing.T) {
	listed := strings.Fields(strings.Join(slices.Collect(maps.Keys(harmless)), " "))
	for _, options := range []reflect.Type{reflect.TypeFor[Config](), reflect.TypeFor[Kafka]()} {
		for field := range options.Fields() {
			if tagged := field.Tag.Get("identity") != ""; tagged == slices.Contains(listed, field.Name) {
				t.Errorf("%s.%s must either have an identity tag or be listed as harmless", options.Name(), field.Name)
			}
		}
	}
}

// Version 1 of the checkpoint stores these names and values.
func TestIdentityIsSpelledAsStored(t *testing.T) {
	got := flagsOf(t, Config{
		Rules: "HoldEm", InputFormat: "csv", Encoding: "gbk", NameColumn: "n", HandColumn: "h", BoardColumn: "b",
		Format: "tsv", Columns: []string{"a", "b"}, NoFormulaGuard: true, GroupBy: "g", PerBlock: true, BestPerPlayer: true,
		Ties: "dense", Top: 10, WithTies: true, OnError: "skip", Rejects: "file", Kafka: Kafka{Group: "k", Since: "1h", Until: "0s"},
	})
	want := map[string]string{
		"rules": "holdem", "input-format": "csv", "encoding": "gbk", "name-column": "n", "hand-column": "h", "board-column": "b",
		"format": "tsv", "columns": "a,b", "no-formula-guard": "on", "group-by": "g", "per-block": "on", "best-per-player": "on",
		"ties": "dense", "top": "10", "with-ties": "on", "on-error": "skip", "rejects": "on", "kafka-group": "k", "since": "1h", "until": "0s",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := flagsOf(t, Config{Columns: []string{}}); !maps.Equal(got, map[string]string{"ties": "competition", "on-error": "fail"}) {
		t.Errorf("the defaults give %v", got)
	}
}

func flagsOf(t *testing.T, config Config) map[string]string {
	t.Helper()
	options := config.rankingOptions(nil)
	options.FillDefaults()
	return options.IdentityFlags()
}

// An option that the plan never hears of would be ignored without a word.
func TestEveryOptionReachesThePlan(t *testing.T) {
	unset := new(Config).rankingOptions(nil)
	for field := range reflect.TypeFor[Config]().Fields() {
		var config Config
		switch value := reflect.ValueOf(&config).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.String:
			value.SetString("set")
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Int, reflect.Int64:
			value.SetInt(1)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		default:
			continue
		}
		set := config.rankingOptions(nil)
		if set.Identity = unset.Identity; reflect.DeepEqual(set, unset) {
			t.Errorf("Config.%s is not passed on", field.Name)
		}
	}
}
