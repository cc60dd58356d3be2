// Produces with kafkajs, and consumes in a group that goes on from its committed offsets.
import assert from "node:assert/strict";
import kafkajs from "kafkajs";

const { Kafka, CompressionTypes, ConfigResourceTypes, Partitioners, logLevel } = kafkajs;
const kafka = new Kafka({ brokers: [process.argv[2]], logLevel: logLevel.NOTHING });
const topic = "clicks";
const groupId = "readers";

const admin = kafka.admin();
await admin.connect();
await admin.createTopics({
  topics: [{ topic, numPartitions: 2, configEntries: [{ name: "retention.ms", value: "3600000" }] }],
});
const described = await admin.describeConfigs({
  resources: [{ type: ConfigResourceTypes.TOPIC, name: topic, configNames: ["retention.ms"] }],
});
assert.equal(described.resources[0].configEntries[0].configValue, "3600000");

const producer = kafka.producer({ idempotent: true, createPartitioner: Partitioners.DefaultPartitioner });
await producer.connect();

async function roundTrip(keys) {
  const messages = keys.map((key, n) => ({ key, value: `{"n": ${n}}`, headers: { trace: key } }));
  await producer.send({ topic, messages, compression: CompressionTypes.GZIP });
  const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 100 });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  const read = [];
  await new Promise((resolve) =>
    consumer.run({
      eachMessage: async ({ message }) => {
        if (read.push(`${message.key} ${message.headers.trace}`) === keys.length) resolve();
      },
    }),
  );
  await consumer.disconnect();
  assert.deepEqual(read.sort(), keys.map((key) => `${key} ${key}`));
}

await roundTrip(["a", "b", "c", "d"]);
await roundTrip(["e", "f"]);

const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
assert.equal(committed.partitions.reduce((sum, { offset }) => sum + Math.max(0, Number(offset)), 0), 6);
assert.deepEqual((await admin.listGroups()).groups.map((group) => group.groupId), [groupId]);
await admin.deleteGroups([groupId]);

const transactional = kafka.producer({ transactionalId: "once", createPartitioner: Partitioners.DefaultPartitioner });
await assert.rejects(async () => {
  await transactional.connect();
  await transactional.transaction();
});
await Promise.all([admin, producer, transactional].map((client) => client.disconnect()));
