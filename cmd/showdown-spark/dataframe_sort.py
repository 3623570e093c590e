"""The peer for docs/scaling.md: the same suitless ranking as a Spark DataFrame sort.

Usage: spark-submit dataframe_sort.py CLASSES.tsv INPUT.txt OUTPUT_DIR
"""

import sys

from pyspark.sql import SparkSession
from pyspark.sql.functions import broadcast

classes_path, hands_path, output = sys.argv[1:]
spark = SparkSession.builder.appName("dataframe-sort").getOrCreate()
classes = spark.read.csv(classes_path, sep="\t", schema="hand string, class short")
hands = spark.read.csv(hands_path, sep=" ", schema="name string, hand string")
hands.join(broadcast(classes), "hand").orderBy("class", "name").select("name").write.mode("overwrite").text(output)
