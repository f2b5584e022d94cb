// The vertex colour, lit from one direction. Like Bolide/Unlit it has no LightMode and is in the transparent queue, so the built-in
// pipeline, URP and HDRP all draw it. It casts no shadows and gets none.
Shader "Bolide/Rock"
{
    Properties
    {
        [MainColor] _Color ("Tint", Color) = (1, 1, 1, 1)
        _Shade ("Shade", Color) = (0.2, 0.22, 0.28, 1)
        [HideInInspector] _BolideSun ("To the Sun", Vector) = (0.48, 0.64, -0.6, 0)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent-100" "RenderType" = "Opaque" "IgnoreProjector" = "True" }
        ZWrite On

        Pass
        {
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            half4 _Color;
            half4 _Shade;
            float4 _BolideSun;

            struct Corner
            {
                float4 position : POSITION;
                float3 normal : NORMAL;
                half4 color : COLOR;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Pixel
            {
                float4 position : SV_POSITION;
                half4 color : COLOR;
                float3 normal : TEXCOORD0;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            Pixel Vertex(Corner corner)
            {
                Pixel pixel;
                UNITY_SETUP_INSTANCE_ID(corner);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
                pixel.position = UnityObjectToClipPos(corner.position.xyz);
                pixel.color = corner.color * _Color;
                pixel.normal = UnityObjectToWorldNormal(corner.normal);
                return pixel;
            }

            half4 Fragment(Pixel pixel) : SV_Target
            {
                half light = saturate(dot(normalize(pixel.normal), _BolideSun.xyz));
                return half4(pixel.color.rgb * lerp(_Shade.rgb, half3(1, 1, 1), light), 1);
            }
            ENDCG
        }
    }
}
