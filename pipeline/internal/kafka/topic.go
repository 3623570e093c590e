// Package kafka reads exactly the committed records of a topic, and writes records
// exactly once.
//
// kafka-go encodes the requests and authenticates. Its readers return aborted records
// and can stall on a compacted topic, its writer can repeat or skip a batch, and its
// transport hides the errors of metadata requests. So routing, retries and record
// batches are done here, with kmsg for the layouts that kafka-go lacks or would decode itself.
//
// Each partition is read in order, within a fixed memory limit, and from one history:
// a log that is truncated or made anew under a reader is an error. A request is retried until
// [Options.Timeout] passes, unless retrying cannot help. No error quotes a password.
// Wrong settings give a [*fault.Usage], and records that are lost or unreadable give a [*fault.Input].
//
// Read the files in this order: errors, options, conn, topic, retry and metadata
// (talking to brokers); wire, batch, decompress and records (the encoding); epoch,
// offsets, fetched, fetch, lane, read and identity (reading); group, snapshot and ranges (where to
// read); produce.
package kafka

import (
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

const (
	scheme       = "kafka://"
	maxTopicName = 249
)

// IsURL reports whether a path is meant as a topic.
func IsURL(path string) bool { return strings.HasPrefix(strings.ToLower(path), scheme) }

var (
	topicName = regexp.MustCompile(`^[a-zA-Z0-9._-]+$`)
	// errAddress does not quote the address, which may hold a password.
	errAddress = fault.Usagef("Kafka.User", "a topic's address is kafka://HOST:PORT[,HOST:PORT]/TOPIC and nothing more: "+
		"a user goes in --kafka-user, and a password in SHOWDOWN_KAFKA_PASSWORD")
)

func parseURL(url string) (brokers []string, topic string, err error) {
	hosts, topic, _ := strings.Cut(url[len(scheme):], "/")
	brokers = strings.Split(hosts, ",")
	for _, broker := range brokers {
		host, port, _ := net.SplitHostPort(broker)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" || strings.Contains(host, "@") {
			return nil, "", errAddress
		}
	}
	if len(topic) > maxTopicName || !topicName.MatchString(topic) {
		return nil, "", errAddress
	}
	return brokers, topic, nil
}

// SameTopic reports whether two paths name one topic through a common broker.
func SameTopic(a, b string) bool {
	if !IsURL(a) || !IsURL(b) {
		return false
	}
	brokersA, topicA, _ := parseURL(a)
	brokersB, topicB, _ := parseURL(b)
	return topicA == topicB && slices.ContainsFunc(brokersA, func(broker string) bool { return slices.Contains(brokersB, broker) })
}

// A Topic is a connection to one topic. It is safe for concurrent use.
type Topic struct {
	URL string

	name      string
	bootstrap []string
	options   Options
	pool      *pool
	layout    atomic.Pointer[layout] // nil until the topic has been found
	id        atomic.Pointer[string] // nil until the id is known
}

// Open checks an address. It does not connect yet.
func Open(url string, options Options) (*Topic, error) {
	if options.Timeout < 0 {
		return nil, fault.Usagef("Kafka.Timeout", "--kafka-timeout must be positive")
	}
	brokers, name, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	mechanism, err := options.mechanism()
	if err != nil {
		return nil, err
	}
	if options.Health == nil {
		options.Health = new(Health)
	}
	connections := &pool{tls: options.TLS, sasl: mechanism, timeout: min(requestTimeout, options.Timeout), idle: make(map[string][]*conn)}
	return &Topic{URL: url, name: name, bootstrap: brokers, options: options, pool: connections}, nil
}

// Close ends the connections. No call may be under way.
func (t *Topic) Close() { t.pool.close() }
