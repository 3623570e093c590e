//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// javaProducer sends each line of a file to two topics, in zstd batches of 1 MB.
//
// The producer limits a batch by its estimate of the compressed size. The estimate starts
// at no compression, and takes hundreds of batches to learn better. It is set for the second
// topic, whose batches then expand to several megabytes, as a long-lived producer's batches do.
const javaProducer = `
import java.nio.file.*;
import java.util.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.record.internal.*;
import org.apache.kafka.common.serialization.StringSerializer;

class Fill {
	public static void main(String[] args) throws Exception {
		Map<String, Object> settings = Map.of(
			"bootstrap.servers", args[0], "compression.type", "zstd", "batch.size", 1000000, "linger.ms", 60000);
		try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
			CompressionRatioEstimator.setEstimation(args[3], CompressionType.ZSTD, 0.15f);
			// One topic at a time, since a full batch of one makes the producer send the other's too.
			for (String topic : List.of(args[2], args[3])) {
				for (String line : Files.readAllLines(Path.of(args[1]))) {
					producer.send(new ProducerRecord<>(topic, line));
				}
				producer.flush();
			}
		}
	}
}
`

func TestClusterReadsLargeJavaBatchesInLeastMemory(t *testing.T) {
	c, lines := useCluster(t), lengthened(handLines(t, 100_000, 1), 200)
	fresh, longLived := c.newTopic(replicated(1)), c.newTopic(replicated(1))
	source := filepath.Join(t.TempDir(), "Fill.java")
	must(t, os.WriteFile(source, []byte(javaProducer), 0o600))
	java := exec.CommandContext(t.Context(), "java", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
		"-cp", filepath.Join(os.Getenv("TEST_KAFKA_JARS"), "*"), source, c.addresses[0], linesFile(t, lines), fresh.name, longLived.name)
	if out, err := java.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	want := rankingOf(t, lines)
	for name, topic := range map[string]*clusterTopic{"new producer": fresh, "long-lived producer": longLived} {
		t.Run(name, func(t *testing.T) { startJob(t, "--memory", "64MiB", topic.url()).wantRows(want) })
	}
}
