// Stands in for WebGL and three.js: it takes any call, and saves each shader into the folder $SHADERS.
'use strict';

let saved = 0;
function save(stage, source) {
    const path = `${process.env.SHADERS}/${saved++}.${stage}`;
    require('fs').writeFileSync(path, `#version 300 es\nprecision highp float;\n${source}\n`);
}

// The declarations that three.js puts before a ShaderMaterial's own text.
const VERTEX = `#define varying out
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
in vec3 position, normal;
in vec2 uv;`;
const FRAGMENT = `#define varying in
#define texture2D texture
#define gl_FragColor color
out vec4 color;`;

function ShaderMaterial({ vertexShader, fragmentShader }) {
    save('vert', VERTEX + vertexShader);
    save('frag', FRAGMENT + fragmentShader);
}

const anything = new Proxy(function () {}, {
    get: (_, name) => (name === 'ShaderMaterial' ? ShaderMaterial : anything),
    construct: () => anything,
});
const gl = anything, THREE = anything, geometry = anything, map = anything;
