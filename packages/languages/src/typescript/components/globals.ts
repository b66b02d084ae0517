// The names that code may use without declaring or importing them, and that are never the project's own.

const namesOf = (text: string): string[] => text.trim().split(/\s+/);

/** Svelte's. */
export const RUNES: ReadonlySet<string> = new Set(namesOf("$state $derived $effect $props $bindable $inspect $host"));

/** Those of the language, of browsers, of Node and of test runners. Any other may be imported by a build tool. */
export const STANDARD_NAMES: ReadonlySet<string> = new Set(
  namesOf(`
    this super arguments undefined NaN Infinity globalThis eval isFinite isNaN parseFloat parseInt decodeURI
    decodeURIComponent encodeURI encodeURIComponent escape unescape Object Function Boolean Symbol Number BigInt Math Date
    String RegExp Array Map Set WeakMap WeakSet WeakRef JSON Promise Proxy Reflect Intl Atomics ArrayBuffer DataView
    SharedArrayBuffer Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array Float32Array
    Float64Array BigInt64Array BigUint64Array Error AggregateError EvalError RangeError ReferenceError SyntaxError
    TypeError URIError FinalizationRegistry WebAssembly
    ReadonlyArray ReadonlyMap ReadonlySet ArrayLike PromiseLike Iterable Iterator IterableIterator IteratorResult
    AsyncIterable AsyncIterator AsyncIterableIterator Generator AsyncGenerator Record Partial Required Readonly Pick Omit
    Exclude Extract NonNullable NoInfer ReturnType InstanceType Parameters ConstructorParameters Awaited ThisType
    Uppercase Lowercase Capitalize Uncapitalize PropertyKey TemplateStringsArray bigint JSX React NodeJS
    window self document navigator location history screen console performance crypto localStorage sessionStorage
    indexedDB fetch alert confirm prompt atob btoa setTimeout clearTimeout setInterval clearInterval setImmediate
    queueMicrotask structuredClone requestAnimationFrame cancelAnimationFrame getComputedStyle matchMedia
    addEventListener removeEventListener URL URLSearchParams Request Response Headers FormData Blob File FileList
    FileReader AbortController AbortSignal TextEncoder TextDecoder ReadableStream WritableStream TransformStream
    WebSocket Worker XMLHttpRequest DOMParser Image Audio Notification Node Element Document Window Event EventTarget
    CustomEvent MouseEvent KeyboardEvent HTMLElement ResizeObserver MutationObserver IntersectionObserver
    process global Buffer require module exports __dirname __filename define Deno Bun
    describe it test expect suite context specify before after beforeEach afterEach beforeAll afterAll xit fit xdescribe
    fdescribe jest vi jasmine spyOn cy Cypress $ jQuery EventSource __ENV`).concat(...RUNES),
);

const of = (library: string, names: string): [string, string][] => namesOf(names).map((name) => [name, library]);

/** The library of each name that Nuxt and its like import, unless the project has one of its own. */
export const LIBRARY_OF_NAME: ReadonlyMap<string, string> = new Map([
  ...of(
    "vue",
    `ref shallowRef customRef computed reactive shallowReactive readonly shallowReadonly toRef toRefs toRaw toValue unref
     isRef isReactive isReadonly markRaw triggerRef watch watchEffect watchPostEffect watchSyncEffect effectScope
     getCurrentScope onScopeDispose provide inject nextTick h getCurrentInstance resolveComponent useAttrs useSlots useId
     useTemplateRef onBeforeMount onMounted onBeforeUpdate onUpdated onBeforeUnmount onUnmounted onActivated onDeactivated
     onErrorCaptured onServerPrefetch defineComponent defineAsyncComponent defineProps defineEmits defineExpose
     defineModel defineOptions defineSlots withDefaults Ref ShallowRef ComputedRef WritableComputedRef MaybeRef PropType`,
  ),
  ...of("pinia", "defineStore storeToRefs acceptHMRUpdate"),
  ...of(
    "nuxt",
    `$fetch useFetch useLazyFetch useAsyncData useLazyAsyncData useState useCookie useHead useSeoMeta useRoute useRouter
     useNuxtApp useRuntimeConfig useAppConfig useError useRequestHeaders useRequestURL useRequestEvent navigateTo
     abortNavigation createError showError clearError refreshNuxtData onNuxtReady onBeforeRouteLeave onBeforeRouteUpdate
     definePageMeta defineNuxtComponent defineNuxtConfig defineNuxtPlugin defineNuxtRouteMiddleware defineAppConfig
     defineEventHandler readBody getQuery getRouterParam sendRedirect setHeader getHeader getCookie setCookie`,
  ),
]);

/** What Vue and its usual plug-ins give every instance. */
export const STANDARD_PROPERTIES: ReadonlySet<string> = new Set(
  namesOf(`$emit $nextTick $watch $forceUpdate $set $delete $on $once $off $el $attrs $listeners $slots $scopedSlots
    $route $router $t $tc $te $d $n $i18n`),
);
