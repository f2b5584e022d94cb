// A mining beam sweeps across a field's rocks and carves them. Each rock keeps the ore that it has left. Add MiningSample to an empty object and press Play.
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide.Samples
{
    public sealed class MiningSample : MonoBehaviour
    {
        const string Level = @"
            <level version='2' seed='5'>
              <rocks min-radius='6m' max-radius='60m' per-km2='400' gap='6m' max-spin='4'/>
              <style name='stone' preset='rocky' weight='3' color='#c8b49b'/>
              <style name='ice' preset='smooth' color='#b4deff'/>
              <blob x='0' y='0' radius='5km'/>
              <blob x='0' y='0' radius='190m' feather='10m' mode='clear'/>
              <rock name='first' x='100m' y='0' radius='70m' style='stone' spin='3'/>
            </level>";
        const float Range = 30, Bite = 0.5f, DrillSpeed = 5;
        // In tonnes: what a rock starts with, and what a square metre gives until that is gone.
        const float FullOre = 100, OrePerSquareMetre = 0.05f;

        [Tooltip("The tonnes that have been mined.")]
        public float ore;

        readonly List<RockId> parts = new List<RockId>();
        AsteroidField field;
        LineRenderer beam;

        void Start()
        {
            gameObject.AddComponent<FieldSensor>().range = 1200;
            beam = gameObject.AddComponent<LineRenderer>();
            (beam.positionCount, beam.widthMultiplier, beam.startColor, beam.endColor) = (2, 0.15f, Color.green, Color.white);
            StockMaterial.FillIn(beam);
            SampleStage.FlatCamera(transform.position + 6 * Vector3.right, 15);

            field = new GameObject("Field").AddComponent<AsteroidField>();
            field.transform.position = transform.position;
            (field.level, field.player, field.color) = (new TextAsset(Level), transform, Color.white);
            (field.metersPerUnit, field.colliderRange) = (10, 200);
        }

        void Update()
        {
            Vector3 ahead = Quaternion.Euler(0, 0, 50 * Mathf.Sin(0.15f * Time.time)) * Vector3.right;
            Vector3 from = transform.position, to = from + Range * ahead;
            if (field.TryCast(from, to, out FieldHit hit))
            {
                to = hit.Point;
                Mine(hit.Id, to - Mathf.Max(Bite - DrillSpeed * Time.deltaTime, 0) * ahead);
            }
            beam.SetPosition(0, from);
            beam.SetPosition(1, to);
        }

        void Mine(RockId id, Vector3 center)
        {
            Span<byte> data = stackalloc byte[sizeof(float)];
            float left = field.Field.RockData(id, data) > 0 ? BitConverter.ToSingle(data) : FullOre;
            float won = Mathf.Min((float)field.CarveRock(id, center, Bite, parts) * OrePerSquareMetre, left);
            ore += won;
            BitConverter.TryWriteBytes(data, left - won);
            field.Field.SetRockData(id, data);
            // What breaks off is a rock of its own. Here it has no ore.
            data.Clear();
            foreach (RockId part in parts) field.Field.SetRockData(part, data);
        }
    }
}
