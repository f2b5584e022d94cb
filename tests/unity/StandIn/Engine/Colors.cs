using System;

namespace UnityEngine
{
    public partial struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
        public Color(float r, float g, float b) : this(r, g, b, 1) { }

        public static Color white => new Color(1, 1, 1);
        public static Color black => new Color(0, 0, 0);
        public static Color gray => new Color(0.5f, 0.5f, 0.5f);
        public static Color red => new Color(1, 0, 0);
        public static Color green => new Color(0, 1, 0);
        public static Color blue => new Color(0, 0, 1);
        public static Color cyan => new Color(0, 1, 1);
        public static Color magenta => new Color(1, 0, 1);
        public static Color yellow => new Color(1, 0.92f, 0.016f);
        public static Color clear => default;

        public static Color Lerp(Color a, Color b, float t) =>
            new Color(Mathf.Lerp(a.r, b.r, t), Mathf.Lerp(a.g, b.g, t), Mathf.Lerp(a.b, b.b, t), Mathf.Lerp(a.a, b.a, t));
    }

    public partial struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        static byte Byte(float channel) => (byte)MathF.Round(Mathf.Clamp01(channel) * 255);

        public static implicit operator Color32(Color c) => new Color32(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));
        public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
    }

    public partial struct GradientColorKey
    {
        public Color color;
        public float time;

        public GradientColorKey(Color col, float time) => (color, this.time) = (col, time);
    }

    public partial struct GradientAlphaKey
    {
        public float alpha, time;

        public GradientAlphaKey(float alpha, float time) => (this.alpha, this.time) = (alpha, time);
    }

    public partial class Gradient
    {
        GradientColorKey[] colors = { new GradientColorKey(Color.white, 0) };
        GradientAlphaKey[] alphas = { new GradientAlphaKey(1, 0) };

        public GradientColorKey[] colorKeys => (GradientColorKey[])colors.Clone();
        public GradientAlphaKey[] alphaKeys => (GradientAlphaKey[])alphas.Clone();

        public void SetKeys(GradientColorKey[] colorKeys, GradientAlphaKey[] alphaKeys) => (colors, alphas) = (colorKeys, alphaKeys);

        public Color Evaluate(float time)
        {
            Color color = colors[0].color;
            for (int i = 1; i < colors.Length && time > colors[i - 1].time; i++)
                color = Color.Lerp(colors[i - 1].color, colors[i].color, (time - colors[i - 1].time) / (colors[i].time - colors[i - 1].time));
            color.a = alphas[0].alpha;
            for (int i = 1; i < alphas.Length && time > alphas[i - 1].time; i++)
                color.a = Mathf.Lerp(alphas[i - 1].alpha, alphas[i].alpha, (time - alphas[i - 1].time) / (alphas[i].time - alphas[i - 1].time));
            return color;
        }
    }

    public partial struct Keyframe
    {
        public Keyframe(float time, float value) => (this.time, this.value) = (time, value);

        public float time { get; set; }
        public float value { get; set; }
    }

    // Straight lines between the keys.
    public partial class AnimationCurve
    {
        readonly Keyframe[] frames;

        public AnimationCurve(params Keyframe[] keys) => frames = keys;

        public int length => frames.Length;
        public Keyframe this[int index] => frames[index];

        public static AnimationCurve Constant(float timeStart, float timeEnd, float value) => Linear(timeStart, value, timeEnd, value);
        public static AnimationCurve Linear(float timeStart, float valueStart, float timeEnd, float valueEnd) =>
            new AnimationCurve(new Keyframe(timeStart, valueStart), new Keyframe(timeEnd, valueEnd));

        public float Evaluate(float time)
        {
            float value = length > 0 ? frames[0].value : 0;
            for (int i = 1; i < length && time > frames[i - 1].time; i++)
                value = Mathf.Lerp(frames[i - 1].value, frames[i].value, (time - frames[i - 1].time) / (frames[i].time - frames[i - 1].time));
            return value;
        }
    }
}
